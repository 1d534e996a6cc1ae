#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace crossway {

/// Where something was written. `file` may also name an option, such as "--set"; line 0 means no line.
struct Source {
  std::string file;
  int line = 0;
};

/// Bad input: the one error that the user can put right. Reads "file:line: cause", then "fix: ...".
class InputError : public std::runtime_error {
 public:
  InputError(const Source& source, std::string_view cause, std::string_view fix);
};

/// Things that a user should hear of and that stop nothing.
using Warnings = std::vector<std::string>;

/// The candidate that is closest in spelling, or nothing if none is close.
std::string nearest_name(std::string_view name, std::span<const std::string> candidates);

}  // namespace crossway
