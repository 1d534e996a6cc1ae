#include "edit/text/splices.hpp"

#include <algorithm>
#include <span>
#include <string_view>

#include "edit/text/spelling.hpp"

namespace crossway::edit {
namespace {

using Form = Syntax::Form;
constexpr std::size_t kNone = std::string::npos;

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\r\n") == kNone; }

std::string_view between(const Scanned& file, std::size_t begin, std::size_t end) {
  return std::string_view(file.text).substr(begin, end - begin);
}

std::string_view line_before(const Scanned& file, std::size_t line) {
  return line == start_of_line(file.text, 0) ? "" : between(file, start_of_line(file.text, line - 1), line);
}

bool is_comment(std::string_view line) { return !is_blank(line) && line[line.find_first_not_of(" \t")] == '#'; }

std::string dotted(std::span<const KeyPath::Step> steps) {
  std::string keys;
  for (const KeyPath::Step& step : steps) {
    if (const auto* key = std::get_if<std::string>(&step)) keys += (keys.empty() ? "" : ".") + spell_key(*key);
  }
  return keys;
}

/// The table or list in which a member of that at `path` is written.
KeyPath owner_of(const Scanned& file, KeyPath path) {
  while (file.root.find(path)->form == Form::Dotted) path = path.parent();
  return path;
}

/// `at` is the start of a line, or the end of a text that may lack its last line break.
Splice lines_at(const Scanned& file, std::size_t at, const std::string& lines) {
  return {at, at, (start_of_line(file.text, at) == at ? "" : "\n") + lines};
}

std::size_t line_after(const Scanned& file, std::size_t end) {
  return start_of_line(file.text, end) == end ? end : end_of_line(file.text, end);
}

/// Comments that follow a section with no blank line between are its own.
Splice section_after(const Scanned& file, std::size_t end, const std::string& section) {
  std::size_t at = line_after(file, end);
  std::size_t past = at;
  const auto line_at = [&](std::size_t line) { return between(file, line, end_of_line(file.text, line)); };
  while (is_comment(line_at(past))) past = end_of_line(file.text, past);
  if (is_blank(line_at(past))) at = past;
  return lines_at(file, at, (is_blank(line_before(file, at)) ? "" : "\n") + section);
}

bool is_list_of_tables(const Value& value) {
  return value.is_list() && !value.list().empty() && std::ranges::all_of(value.list(), &Value::is_table);
}

/// A table that holds only tables needs no heading of its own.
std::string sections_for(const KeyPath& path, const Value& value) {
  const std::string name = dotted(path.steps);
  std::string text;
  const auto add = [&](const std::string& section) { text += (text.empty() ? "" : "\n") + section; };
  const auto is_section = [](const Value::Member& each) {
    return each.second.is_table() || is_list_of_tables(each.second);
  };
  if (value.is_list()) {
    for (const Value& entry : value.list()) add(spell_section("[[" + name + "]]", entry));
  } else if (!value.members().empty() && path.steps.size() == 1 && std::ranges::all_of(value.members(), is_section)) {
    for (const auto& [key, member] : value.members()) add(sections_for(path / key, member));
  } else {
    add(spell_section("[" + name + "]", value));
  }
  return text;
}

void gather_pieces(const Syntax& table, std::vector<const Syntax*>& pieces) {
  for (const Syntax& child : table.children) {
    if (child.is_one_piece()) pieces.push_back(&child);
    if (child.form == Form::Dotted) gather_pieces(child, pieces);
  }
}

/// What is written directly in a table or a list, in the order of the text.
std::vector<const Syntax*> pieces_of(const Syntax& owner) {
  std::vector<const Syntax*> pieces;
  gather_pieces(owner, pieces);
  std::ranges::sort(pieces, {}, &Syntax::start);
  return pieces;
}

bool has_own_lines(const Scanned& file, const Syntax& item) {
  const std::size_t after = item.comma == kNone ? item.end : item.comma + 1;
  const std::string_view rest = between(file, after, end_of_line(file.text, after));
  return is_blank(between(file, start_of_line(file.text, item.start), item.start)) &&
         (is_blank(rest) || is_comment(rest));
}

std::string indent_of(const Scanned& file, const Syntax& item) {
  return std::string(between(file, start_of_line(file.text, item.start), item.start));
}

Splice appending(const Scanned& file, const Syntax& last, const std::string& item) {
  if (!has_own_lines(file, last)) return {last.end, last.end, ", " + item};
  const bool has_comma = last.comma != kNone;
  const std::size_t line = end_of_line(file.text, has_comma ? last.comma : last.end);
  const std::string added = indent_of(file, last) + item + (has_comma ? ",\n" : "\n");
  if (has_comma) return {line, line, added};
  return {last.end, line, "," + std::string(between(file, last.end, line)) + added};
}

}  // namespace

Splice replacing(const Scanned& file, const Syntax& old, const Value& value) {
  const bool is_time = old.form == Form::Scalar && old.end - old.begin > 2 && file.text[old.begin + 2] == ':' &&
                       file.text[old.begin] != '"' && file.text[old.begin] != '\'';
  return {old.begin, old.end, is_time ? spell_time(value) : spell(value)};
}

Splice adding(const Scanned& file, const KeyPath& path, const std::string& key, const Value& value) {
  const Syntax& table = *file.root.find(path);
  const bool suits_sections = value.is_table() || is_list_of_tables(value);
  if (suits_sections && (path.steps.empty() || table.form == Form::Implied)) {
    return section_after(file, path.steps.empty() ? file.text.size() : table.last_end(),
                         sections_for(path / key, value));
  }
  if (table.form == Form::Implied) {
    return section_after(file, table.last_end(), sections_for(path, Value::table({{key, value}})));
  }
  const KeyPath owner_path = owner_of(file, path);
  const Syntax& owner = *file.root.find(owner_path);
  const KeyPath whole = path / key;
  const std::string member = dotted(std::span(whole.steps).subspan(owner_path.steps.size())) + " = " + spell(value);
  const std::vector<const Syntax*> pieces = pieces_of(table);
  if (owner.form == Form::Section) {
    return lines_at(file, pieces.empty() ? owner.end : line_after(file, pieces.back()->end), member + "\n");
  }
  if (pieces.empty()) return {owner.begin, owner.end, "{ " + member + " }"};
  return {pieces.back()->end, pieces.back()->end, ", " + member};
}

Splice inserting(const Scanned& file, const KeyPath& path, std::size_t index, const Value& value) {
  const Syntax& list = *file.root.find(path);
  if (list.form == Form::Sections) {
    const std::string section = spell_section("[[" + dotted(path.steps) + "]]", value);
    if (index > 0) return section_after(file, list.children[index - 1].last_end(), section);
    std::size_t line = start_of_line(file.text, list.children.front().start);
    // The comment above the first is its own.
    while (is_comment(line_before(file, line))) line -= line_before(file, line).size();
    return {line, line, section + "\n"};
  }
  if (list.children.empty()) return {list.begin + 1, list.begin + 1, spell(value)};
  if (index == list.children.size()) return appending(file, list.children.back(), spell(value));
  const Syntax& next = list.children[index];
  if (!has_own_lines(file, next)) return {next.start, next.start, spell(value) + ", "};
  std::size_t line = start_of_line(file.text, next.start);
  while (is_comment(line_before(file, line))) line -= line_before(file, line).size();
  return {line, line, indent_of(file, next) + spell(value) + ",\n"};
}

std::vector<Splice> reordering(const Scanned& file, const Syntax& array, const std::vector<std::size_t>& order) {
  const bool has_lines =
      std::ranges::all_of(array.children, [&](const Syntax& item) { return has_own_lines(file, item); });
  // An item with the comments above it, and what follows its comma.
  const auto pieces_of_item = [&](const Syntax& item) {
    if (!has_lines) return std::vector<Splice>{{item.start, item.end}};
    std::size_t line = start_of_line(file.text, item.start);
    while (is_comment(line_before(file, line))) line -= line_before(file, line).size();
    const std::size_t after = item.comma == kNone ? item.end : item.comma + 1;
    return std::vector<Splice>{{line, item.end}, {after, end_of_line(file.text, after)}};
  };
  std::vector<Splice> splices;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const std::vector<Splice> sources = pieces_of_item(array.children[order[i]]);
    for (std::size_t piece = 0; Splice place : pieces_of_item(array.children[i])) {
      place.text = between(file, sources[piece].begin, sources[piece].end);
      splices.push_back(std::move(place));
      ++piece;
    }
  }
  return splices;
}

std::vector<Splice> removing(const Scanned& file, const KeyPath& path) {
  const Syntax& item = *file.root.find(path);
  std::size_t line = start_of_line(file.text, item.start);
  if (item.form == Form::Section) {
    const bool parts_two = is_blank(between(file, item.end, end_of_line(file.text, item.end)));
    if (parts_two && is_blank(line_before(file, line))) line -= line_before(file, line).size();
    return {{line, item.end}};
  }
  const Syntax& owner = *file.root.find(owner_of(file, path.parent()));
  const std::size_t after = item.comma == kNone ? item.end : item.comma + 1;
  if (owner.form == Form::Section || (owner.form == Form::Array && has_own_lines(file, item))) {
    return {{line, end_of_line(file.text, after)}};
  }
  if (item.comma != kNone) return {{item.start, file.text.find_first_not_of(' ', after)}};
  const std::vector<const Syntax*> pieces = pieces_of(owner);
  if (pieces.size() == 1) return {{item.start, item.end}};
  const std::size_t comma = pieces[pieces.size() - 2]->comma;
  if (is_blank(between(file, comma + 1, item.start))) return {{comma, item.end}};
  return {{comma, comma + 1}, {item.start, item.end}};
}

}  // namespace crossway::edit
