#include "edit/files/origin.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/text.hpp"
#include "edit/value.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;

/// In bytes. It leaves room for the ending of a file that is being written.
constexpr std::size_t kLongestName = 200;

bool is_toml(const std::string& name) { return in_lower_case(name).ends_with(".toml"); }

fs::path state_folder() {
  for (const auto& [variable, within] : {std::pair{"XDG_STATE_HOME", "crossway"}, {"HOME", ".local/state/crossway"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && fs::path(value).is_absolute()) return fs::path(value) / within;
  }
  return {};
}

}  // namespace

bool Origin::is_imported() const { return !file.empty() && !is_toml(file.string()); }

Folders Folders::usual() { return {.start = ".", .state = state_folder()}; }

std::string scenario_file_name(std::string typed) {
  typed.erase(0, typed.find_first_not_of(' '));
  typed.erase(typed.find_last_not_of(' ') + 1);
  const auto is_unfit = [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; };
  if (typed.empty() || typed.starts_with('.') || std::ranges::any_of(typed, is_unfit)) {
    refuse("a scenario is saved in its own folder, under a plain name",
           "give a name such as my-site, with no slash and no dot at its start");
  }
  if (typed.size() > kLongestName) refuse("the name is too long for a file", "give a shorter one");
  return is_toml(typed) ? typed : typed + ".toml";
}

}  // namespace crossway::edit
