// Stands in for libFuzzer in the release build, and runs each file of a folder once. The fuzzer's own build is
// Clang's, so it cannot see what GCC's optimiser does to a reader's error paths.

#include <cstdint>
#include <filesystem>
#include <iostream>

#include "core/disk.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments);
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* /*data*/, std::size_t size, std::size_t /*most*/) { return size; }
// NOLINTEND(readability-identifier-naming)

int main(int count, char** arguments) try {
  LLVMFuzzerInitialize(&count, &arguments);
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(arguments[count - 1])) {
    std::cerr << file.string() << '\n';
    const std::string bytes = crossway::content_of(file).value_or("");
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
