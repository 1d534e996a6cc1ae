#pragma once

// Text in any encoding that extends ASCII. None of this depends on the locale.

#include <string>
#include <string_view>

namespace crossway {

std::string in_lower_case(std::string_view text);
std::string in_capitals(std::string_view text);
std::string in_quotes(std::string_view text);
/// Without the spaces, tabs and line breaks round it.
std::string_view trimmed(std::string_view text);

}  // namespace crossway
