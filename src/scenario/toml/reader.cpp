#include "scenario/toml/reader.hpp"

#include <algorithm>

#include "scenario/names.hpp"

namespace crossway::scenario {

Reader::Reader(const Value& table, std::string_view what, const Node* defaults)
    : table_(&table.node()), defaults_(defaults), what_(what) {
  if (!table.is(Node::Type::Table)) {
    table.refuse("the table of " + what_, "write { key = value, ... }, or put its keys under a [heading]");
  }
}

const Node* Reader::node_of(std::string_view key) const {
  const Node* own = table_->find(key);
  return own == nullptr && defaults_ != nullptr ? defaults_->find(key) : own;
}

std::optional<Value> Reader::find(std::string_view key) {
  if (!std::ranges::contains(asked_, key)) asked_.emplace_back(key);
  const Node* node = node_of(key);
  return node != nullptr ? std::optional(Value(*node, key)) : std::nullopt;
}

std::optional<Value> Reader::require(std::string_view key) {
  auto value = find(key);
  if (!value && missing_.empty()) missing_ = key;
  return value;
}

std::vector<Value> Reader::list(std::string_view key) {
  const auto value = find(key);
  return value ? value->list() : std::vector<Value>{};
}

void Reader::read(std::string_view key, double& target, Range range) {
  if (const auto value = find(key)) target = value->number(range);
}

void Reader::read(std::string_view key, std::optional<double>& target, Range range) {
  if (const auto value = find(key)) target = value->number(range);
}

void Reader::read(std::string_view key, int& target, Range range) {
  if (const auto value = find(key)) target = value->count(range);
}

void Reader::read(std::string_view key, bool& target) {
  if (const auto value = find(key)) target = value->flag();
}

void Reader::read(std::string_view key, std::string& target) {
  if (const auto value = find(key)) target = value->text();
}

void Reader::read_required(std::string_view key, std::string& target) {
  if (const auto value = require(key)) target = value->text();
}

void Reader::finish() const {
  for (const Node& child : table_->children) {
    if (std::ranges::contains(asked_, child.key)) continue;
    throw InputError(child.source, "unknown key " + in_quotes(child.key) + " in " + what_,
                     suggest(child.key, asked_, "remove it"));
  }
  if (!missing_.empty())
    refuse(missing_, what_ + " needs the key " + in_quotes(missing_), "add " + missing_ + " = ...");
}

void Reader::refuse(std::string_view key, std::string_view cause, std::string_view fix) const {
  const Node* node = node_of(key);
  throw InputError(node != nullptr ? node->source : source(), cause, fix);
}

void Reader::forbid_both(std::string_view first, std::string_view second) const {
  if (!has(first) || !has(second)) return;
  // An override has no line, and is the one to blame.
  refuse(table_->find(first)->source.line == 0 ? first : second,
         what_ + " cannot have both " + in_quotes(first) + " and " + in_quotes(second), "keep one of them");
}

void UniqueIds::claim(const std::string& id, const Source& source) {
  const auto [first, is_new] = lines_.emplace(id, source.line);
  if (is_new) return;
  const std::string where = first->second > 0 ? " (the other is on line " + std::to_string(first->second) + ")" : "";
  throw InputError(source, "there are two " + things_ + " " + in_quotes(id) + where, "rename or remove one of them");
}

}  // namespace crossway::scenario
