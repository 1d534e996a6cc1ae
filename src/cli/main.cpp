#include <csignal>
#include <exception>
#include <optional>
#include <string_view>

#include <new>
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/huge_pages.hpp"
#include "cli/interrupt.hpp"
#include "cli/memory_reserve.hpp"
#include "core/error.hpp"
#include "serve/serve.hpp"
#include "study/team.hpp"

namespace crossway::cli {
namespace {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kBadInput = 2;

int perform(const Options& options, study::Team* team) {
  switch (options.action) {
    case Options::Action::Run:
      return run(options) ? kDone : kFailed;
    case Options::Action::Check:
      check(options);
      break;
    case Options::Action::Import:
      import_file(options);
      break;
    case Options::Action::Compare:
      compare(options, team);
      break;
    case Options::Action::Optimize:
      optimize(options);
      break;
    case Options::Action::Export:
      export_site(options);
      break;
    case Options::Action::View:
    case Options::Action::Edit:
      return view(options) ? kDone : kFailed;
    case Options::Action::Print:
      print(options.text);
      break;
  }
  return kDone;
}

}  // namespace
}  // namespace crossway::cli

int main(int argc, char** argv) {
  crossway::prefer_huge_pages();
  using namespace crossway::cli;
  // A closed pipe or a file over its size limit then fails a write, which is reported, instead of killing us.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  explain_interrupts();
  keep_memory_in_reserve();
  std::optional<crossway::study::Team> team;  // The other ranks stay until any error has been told.
  try {
    const bool is_study = argc > 1 && std::string_view(argv[1]) == "compare";
    if (auto ranks = is_study ? crossway::study::join_ranks() : nullptr) team.emplace(std::move(ranks));
    if (!team || team->leads()) return perform(parse_options(argc, argv), team ? &*team : nullptr);
    assist(argc, argv, *team);
    return kDone;
  } catch (const crossway::ReportedInputError&) {
    return kBadInput;
  } catch (const crossway::InputError& error) {
    tell("error", error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    tell("error",
         "there is not enough memory\n  fix: allow the program more, or give it a smaller site or less demand");
    return kFailed;
  } catch (const std::exception& error) {
    tell("error", error.what());
    return kFailed;
  }
}
