#pragma once

// Values as TOML writes them. Lines end in \n.

#include <string>
#include <string_view>

#include "edit/value.hpp"

namespace crossway::edit {

std::string spell_key(std::string_view key);
/// On one line, unless it is a long list.
std::string spell(const Value& value);
/// As 07:30:00 if it is a time of day in whole seconds, and otherwise as any value.
std::string spell_time(const Value& value);
/// A heading, and a line for each key.
std::string spell_section(std::string_view heading, const Value& table);

}  // namespace crossway::edit
