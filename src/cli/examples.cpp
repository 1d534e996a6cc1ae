#include "cli/examples.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/installation.hpp"
#include "scenario/toml.hpp"

namespace crossway::cli {
namespace {

namespace fs = std::filesystem;

fs::path examples_folder() {
  if (const auto checkout = checkout_folder()) return *checkout / "examples";
  return installed("share/crossway/examples").value_or(CROSSWAY_EXAMPLES);
}

/// One that has been edited into an error is still listed, and says what is wrong when it is opened.
std::string title_of(const fs::path& file) {
  try {
    return read_scenario(file).name;
  } catch (const InputError&) {
    return file.stem();
  }
}

}  // namespace

std::vector<Example> find_examples() {
  std::vector<Example> examples;
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(examples_folder(), ignored)) {
    if (file.extension() == ".toml") examples.push_back({file, title_of(file)});
  }
  std::ranges::sort(examples, {}, &Example::file);
  return examples;
}

}  // namespace crossway::cli
