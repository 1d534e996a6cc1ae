#include "scenario/toml/node.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <utility>

// toml++ asserts on some malformed input that it goes on to report properly.
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace crossway::scenario {
namespace {

using Type = Node::Type;

std::string shortest_text(double number) {
  std::array<char, 32> buffer{};
  return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr};
}

void copy_scalar(const toml::node& from, Node& to) {
  if (const auto* text = from.as_string()) {
    to.type = Type::Text;
    to.text = text->get();
  } else if (const auto* integer = from.as_integer()) {
    to.type = Type::Integer;
    to.integer = integer->get();
    to.number = static_cast<double>(to.integer);
    to.text = std::to_string(to.integer);
  } else if (const auto* real = from.as_floating_point()) {
    to.type = Type::Real;
    to.number = real->get();
    to.text = shortest_text(to.number);
  } else if (const auto* flag = from.as_boolean()) {
    to.type = Type::Flag;
    to.text = flag->get() ? "true" : "false";
  } else if (const auto* time = from.as_time()) {
    to.type = Type::TimeOfDay;
    to.number = (((time->get().hour * 60.0) + time->get().minute) * 60) + time->get().second;
  } else {
    to.type = Type::Date;
  }
}

/// Copies one level, and returns the children that are still to be copied.
std::vector<const toml::node*> copy_level(const toml::node& from, Node& to) {
  std::vector<const toml::node*> children;
  if (const auto* table = from.as_table()) {
    for (const auto& [key, value] : *table) {
      children.push_back(&value);
      to.children.push_back({.key = std::string(key.str())});
    }
  } else if (const auto* list = from.as_array()) {
    to.type = Type::List;
    for (const toml::node& value : *list) children.push_back(&value);
    to.children.resize(children.size());
  } else {
    copy_scalar(from, to);
  }
  return children;
}

Node copy_tree(const toml::node& root, const std::string& file, bool with_lines) {
  Node tree;
  for (std::vector<std::pair<const toml::node*, Node*>> open{{&root, &tree}}; !open.empty();) {
    const auto [from, to] = open.back();
    open.pop_back();
    to->source = {.file = file, .line = with_lines ? static_cast<int>(from->source().begin.line) : 0};
    const auto children = copy_level(*from, *to);
    for (std::size_t i = 0; i < children.size(); ++i) open.emplace_back(children[i], &to->children[i]);
  }
  return tree;
}

std::string_view line_of(std::string_view text, int line) {
  for (int i = 1; i < line && text.contains('\n'); ++i) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

bool has_clock_time(std::string_view line) {
  const auto is_digit = [&](std::size_t at) { return at < line.size() && line[at] >= '0' && line[at] <= '9'; };
  const std::size_t colon = line.find(':');
  return colon != std::string_view::npos && is_digit(colon - 1) && is_digit(colon + 1);
}

std::string_view fix_for(std::string_view fault, std::string_view line) {
  if (line.substr(0, line.size() - 1).contains('\r')) return "save the file with LF or CRLF line endings";
  line = line.substr(0, line.find('#'));
  if (line.starts_with("```")) return "remove the Markdown fences (```) around the text";
  if (fault.contains("utf-8")) return "save the file as UTF-8";
  if (fault.contains("redefine")) return "keep one of the two; each entry of a list starts with [[double brackets]]";
  if (line.contains("\u201c") || line.contains("\u2018")) return "replace the curly quotes with straight ones";
  if (line.contains("\u00a0")) return "replace the non-breaking spaces on this line with ordinary ones";
  if (has_clock_time(line))
    return R"(write a time of day as in 07:30:00, with two digits for each part, or in quotes as in "7:30")";
  return R"(write each key as in length = 4.5, id = "north" or position = [0, 0], and close every bracket and quote)";
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return type == Type::Table && found != children.end() ? &*found : nullptr;
}

Node* Node::find(std::string_view name) {
  const auto found = std::ranges::find(children, name, &Node::key);
  return type == Type::Table && found != children.end() ? &*found : nullptr;
}

Node table_with_id(Node id) {
  Node table{.source = id.source};
  id.key = "id";
  table.children.push_back(std::move(id));
  return table;
}

Node parse_document(std::string_view text, const std::string& file) {
  if (text.contains('\0')) {
    throw InputError({.file = file, .line = 1}, "this is not UTF-8 text (it may be UTF-16)", "save the file as UTF-8");
  }
  try {
    return copy_tree(toml::parse(text), file, true);
  } catch (const toml::parse_error& error) {
    const int line = static_cast<int>(error.source().begin.line);
    throw InputError({.file = file, .line = line}, "this is not valid TOML. " + std::string(error.description()),
                     fix_for(error.description(), line_of(text, line)));
  }
}

Node parse_value(std::string_view text, const Source& source) {
  const bool is_punctuated = text.find_first_of("[{\"'") == 0;
  Node plain{.type = Type::Text, .source = source, .text = std::string(text)};
  if (!is_punctuated && text.find_first_of("#\n") != std::string_view::npos) return plain;
  try {
    const toml::table table = toml::parse("value = " + std::string(text));
    Node value = copy_tree(*table.get("value"), source.file, false);
    if (!is_punctuated) value.text = text;
    return value;
  } catch (const toml::parse_error& error) {
    if (!is_punctuated) return plain;
    throw InputError(source, "the value is not valid TOML. " + std::string(error.description()),
                     R"(quote it for the shell, and quote text inside it: 'KEY=["north", "south"]')");
  }
}

}  // namespace crossway::scenario
