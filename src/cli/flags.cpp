#include "cli/flags.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "core/error.hpp"

namespace crossway::cli {

template <class Number>
void Flags::number(const std::string& name, std::optional<Number>& target, const Range<Number>& range,
                   const std::string& help, const std::string& shape) {
  const auto read = [&target, name, range](const std::string& text) {
    Number value{};
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    const bool in_range = value >= range.low && value <= range.high;  // False for NaN.
    if (error != std::errc{} || end != last || !in_range) {
      throw InputError({name}, '"' + text + "\" is not a value that it can take", "give " + range.in_words);
    }
    target = value;
  };
  command_->add_option_function<std::string>(name, read, help)->type_name(shape);
}
template void Flags::number(const std::string&, std::optional<double>&, const Range<double>&, const std::string&,
                            const std::string&);
template void Flags::number(const std::string&, std::optional<int>&, const Range<int>&, const std::string&,
                            const std::string&);
template void Flags::number(const std::string&, std::optional<std::uint64_t>&, const Range<std::uint64_t>&,
                            const std::string&, const std::string&);

void Flags::file(const std::string& name, std::optional<std::string>& target, const std::string& help) {
  const auto read = [&target, name](const std::string& text) {
    if (text.empty() || text.starts_with("--")) throw InputError({name}, "it has no file name", "give one after it");
    target = text;
  };
  command_->add_option_function<std::string>(name, read, help)->type_name("FILE");
}

void Flags::text(const std::string& name, std::optional<std::string>& target, const std::string& help,
                 const std::string& shape) {
  const auto read = [&target](const std::string& text) { target = text; };
  command_->add_option_function<std::string>(name, read, help)->type_name(shape);
}

void Flags::list(const std::string& name, std::vector<std::string>& target, const std::string& help,
                 const std::string& shape) {
  command_->add_option(name, target, help)->type_name(shape)->allow_extra_args(false)->take_all();
}

void Flags::flag(const std::string& name, bool& target, const std::string& help) {
  command_->add_flag(name, target, help);
}

}  // namespace crossway::cli
