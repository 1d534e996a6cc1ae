#include "core/text.hpp"

namespace crossway {
namespace {

std::string with_letters_moved(std::string_view text, char from, char to) {
  constexpr int kLetters = 26;
  std::string moved(text);
  for (char& letter : moved) {
    if (letter >= from && letter < from + kLetters) letter = static_cast<char>(letter - from + to);
  }
  return moved;
}

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

}  // namespace

std::string in_lower_case(std::string_view text) { return with_letters_moved(text, 'A', 'a'); }
std::string in_capitals(std::string_view text) { return with_letters_moved(text, 'a', 'A'); }
std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace crossway
