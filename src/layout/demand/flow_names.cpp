#include "layout/demand/flow_names.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace crossway::layout {
namespace {

bool breaks_a_cell(char letter) {
  const auto code = static_cast<unsigned char>(letter);
  return code < ' ' || code == 0x7f || letter == ',' || letter == '"' || letter == '\'';
}

std::string safe_in_csv(std::string_view wanted) {
  std::string name(wanted.empty() ? "flow" : wanted);
  std::ranges::replace_if(name, breaks_a_cell, '_');
  // A spreadsheet takes a cell that starts like this for a formula.
  if (std::string_view("=+-@ ").contains(name.front())) name.insert(0, "_");
  return name;
}

/// "A" of "A.N", and nothing for any other name.
std::string stem_of(const std::string& name) {
  const std::size_t last = name.find_last_not_of("0123456789");
  return last != std::string::npos && last + 1 < name.size() && name[last] == '.' ? name.substr(0, last) : "";
}

}  // namespace

std::string FlowNames::claim(std::string_view wanted, bool single) {
  const std::string base = safe_in_csv(wanted);
  std::string name = base;
  while (!is_free(name, single)) name = base + "_" + std::to_string(++repeats_[base] + 1);
  taken_.insert(name);
  if (std::string stem = stem_of(name); single && !stem.empty()) stems_.insert(std::move(stem));
  return name;
}

bool FlowNames::is_free(const std::string& name, bool single) const {
  return !taken_.contains(name) && !stems_.contains(name) && (!single || !taken_.contains(stem_of(name)));
}

}  // namespace crossway::layout
