#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace crossway::xml {

/// The parts of `text` between any of the separators, trimmed, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n");
/// Nothing unless all of the text is one finite number.
std::optional<double> to_number(std::string_view text);

/// An opening tag. It, and every view that it gives, lasts only for the call that receives it.
class Element {
 public:
  /// `attributes` alternates names and values, and ends with a null pointer.
  Element(const std::string& file, int line, std::string_view name, const char* const* attributes)
      : file_(&file), line_(line), name_(name), attributes_(attributes) {}

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] Source source() const { return {.file = *file_, .line = line_}; }

  // A blank attribute counts as absent. An absent one gives nothing, and a malformed one an InputError.
  [[nodiscard]] std::optional<std::string_view> text(std::string_view attribute) const;
  [[nodiscard]] std::optional<double> number(std::string_view attribute) const;
  [[nodiscard]] std::optional<double> positive(std::string_view attribute) const;
  [[nodiscard]] std::optional<double> non_negative(std::string_view attribute) const;
  [[nodiscard]] std::optional<int> integer(std::string_view attribute) const;
  [[nodiscard]] bool flag(std::string_view attribute) const;
  [[nodiscard]] bool has(std::string_view attribute) const { return text(attribute).has_value(); }

  [[nodiscard]] std::string_view required(std::string_view attribute) const {
    return require(attribute, text(attribute));
  }
  /// The value that was read from `attribute`, which must be there.
  template <class Value>
  [[nodiscard]] Value require(std::string_view attribute, const std::optional<Value>& value) const {
    if (!value) fail_for_lack_of(attribute);
    return *value;
  }

  /// Throws an InputError whose cause starts with this element's name and id.
  [[noreturn]] void fail(std::string_view cause, std::string_view fix) const;
  /// Throws an InputError that says that the attribute's value is not what was `expected`.
  [[noreturn]] void reject(std::string_view attribute, std::string_view expected) const;

 private:
  [[noreturn]] void fail_for_lack_of(std::string_view attribute) const;

  const std::string* file_;
  int line_;
  std::string_view name_;
  const char* const* attributes_;
};

}  // namespace crossway::xml
