#include <csignal>
#include <exception>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/huge_pages.hpp"
#include "core/error.hpp"
#include "serve/serve.hpp"

namespace crossway::cli {
namespace {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kBadInput = 2;

int perform(const Options& options) {
  switch (options.action) {
    case Options::Action::Run:
      return run(options) ? kDone : kFailed;
    case Options::Action::Check:
      check(options);
      break;
    case Options::Action::Import:
      import_file(options);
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
  try {
    return perform(parse_options(argc, argv));
  } catch (const crossway::ReportedInputError&) {
    return kBadInput;
  } catch (const crossway::InputError& error) {
    tell("error", error.what());
    return kBadInput;
  } catch (const std::exception& error) {
    tell("error", error.what());
    return kFailed;
  }
}
