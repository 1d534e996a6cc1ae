#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// NOLINTNEXTLINE(readability-identifier-naming): the library's name
namespace CLI {
class App;
}

namespace crossway::cli {

template <class Number>
struct Range {
  Number low;
  Number high;
  std::string in_words;
};

/// Adds options to one command, without the header of CLI11, which is slow to compile.
class Flags {
 public:
  explicit Flags(CLI::App& command) : command_(&command) {}

  /// For double, int and std::uint64_t. `shape` stands for the value in the help.
  template <class Number>
  void number(const std::string& name, std::optional<Number>& target, const Range<Number>& range,
              const std::string& help, const std::string& shape = "N");
  void file(const std::string& name, std::optional<std::string>& target, const std::string& help);
  void text(const std::string& name, std::optional<std::string>& target, const std::string& help,
            const std::string& shape);
  /// It may be repeated.
  void list(const std::string& name, std::vector<std::string>& target, const std::string& help,
            const std::string& shape);
  void flag(const std::string& name, bool& target, const std::string& help);

 private:
  CLI::App* command_;
};

}  // namespace crossway::cli
