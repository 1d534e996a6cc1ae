#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crossway::cli {

struct Example {
  std::filesystem::path file;
  std::string title;
};

/// Those of the project that the program lies in or, if it was copied elsewhere, that it was built from. By file name.
std::vector<Example> find_examples();

}  // namespace crossway::cli
