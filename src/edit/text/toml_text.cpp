#include "edit/text/toml_text.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "edit/text/alignment.hpp"
#include "edit/text/splices.hpp"

namespace crossway::edit {
namespace {

using Form = Syntax::Form;

std::shared_ptr<const Scanned> scanned(std::string text) {
  Syntax root = scan_toml(text);
  return std::make_shared<const Scanned>(std::move(text), std::move(root));
}

std::string with_crlf(std::string_view text) {
  std::string crlf;
  for (const char letter : text) {
    if (letter == '\n' && !crlf.ends_with('\r')) crlf += '\r';
    crlf += letter;
  }
  return crlf;
}

/// For each item of `to`, its index in `from`. Empty unless they have the same items.
std::vector<std::size_t> order_of(const Value::List& from, const Value::List& to) {
  if (from.size() != to.size()) return {};
  std::vector<std::size_t> left = std::views::iota(std::size_t{0}, from.size()) | std::ranges::to<std::vector>();
  std::vector<std::size_t> order;
  order.reserve(to.size());
  for (const Value& item : to) {
    const auto found = std::ranges::find_if(left, [&](std::size_t index) { return from[index] == item; });
    if (found == left.end()) return {};
    order.push_back(*found);
    left.erase(found);
  }
  return order;
}

bool is_empty_section(const KeyPath& path, const Value& value) {
  return path.steps.size() == 1 && value.is_list() && value.list().empty();
}

}  // namespace

TomlText::TomlText(std::string text)
    : file_(scanned(std::move(text))), root_(std::make_shared<const Value>(value_of(file_->root, file_->text))) {}

const std::string& TomlText::text() const { return file_->text; }

void TomlText::set(const KeyPath& path, const Value& value, bool inserts) {
  // Both may be parts of the old root, which is therefore kept to the end.
  const std::shared_ptr<const Value> old = root_;
  const bool is_item = !path.steps.empty() && std::holds_alternative<std::size_t>(path.steps.back());
  KeyPath known = is_item && (inserts || !value.is_table()) ? path.parent() : path;
  while (!known.steps.empty() && known.in(*old).is_nothing()) known = known.parent();
  KeyPath rest;
  rest.steps.assign(path.steps.begin() + std::ssize(known.steps), path.steps.end());
  Value wanted = known.in(*old);
  put_at(wanted, rest, value, inserts);
  if (wanted == known.in(*old)) return;

  TomlText changed = *this;
  const Syntax* list = file_->root.find(path.parent());
  if (is_item && value.is_nothing() && list->children.size() > 1) {
    changed.remove(path);  // Of two that are alike, the right one's comments go.
  } else if (const Syntax* item = file_->root.find(path);
             !inserts && item != nullptr && item->is_one_piece() && !value.is_nothing()) {
    changed.change(path, path.in(*old), value);
  } else {
    changed.change(known, known.in(*old), wanted);
  }
  file_ = changed.file_;
  root_ = std::make_shared<const Value>(value_of(file_->root, file_->text));
}

void TomlText::change(const KeyPath& path, const Value& from, const Value& to) {
  if (from == to) return;
  const Syntax* old = file_->root.find(path);
  const bool suits_sections = to.is_list() && !to.list().empty() && std::ranges::all_of(to.list(), &Value::is_table);
  if (to.is_nothing() || is_empty_section(path, to)) {
    remove(path);
  } else if (from.is_table() && to.is_table()) {
    // Adding comes first, as a table of dotted keys goes with its last.
    for (const auto& [key, member] : to.members()) change(path / key, from[key], member);
    for (const auto& [key, member] : from.members()) {
      if (to[key].is_nothing()) remove(path / key);
    }
    if (file_->root.find(path) == nullptr) write(path, to);
  } else if (from.is_list() && to.is_list() && !from.list().empty() && (old->form == Form::Array || suits_sections)) {
    change_list(path, from.list(), to.list());
  } else {
    write(path, to);
  }
}

/// Works from the end, so that indices hold. Between the items that both lists have, the rest are paired in order.
void TomlText::change_list(const KeyPath& path, const Value::List& from, const Value::List& to) {
  const Syntax& list = *file_->root.find(path);
  if (const auto order = order_of(from, to); list.form == Form::Array && !order.empty()) {
    apply(reordering(*file_, list, order));
    return;
  }
  auto pairs = align(from, to);
  // Numbers, such as those of a point, mean what they do by their place.
  if (from.size() == to.size() && std::ranges::all_of(from, &Value::is_number)) pairs.clear();
  pairs.emplace_back(from.size(), to.size());
  for (std::size_t gap = pairs.size(); gap-- > 0;) {
    const auto [from_end, to_end] = pairs[gap];
    if (from_end < from.size()) change(path / from_end, from[from_end], to[to_end]);
    const std::size_t from_begin = gap > 0 ? pairs[gap - 1].first + 1 : 0;
    const std::size_t to_begin = gap > 0 ? pairs[gap - 1].second + 1 : 0;
    const std::size_t paired = std::min(from_end - from_begin, to_end - to_begin);
    for (std::size_t i = from_end; i-- > from_begin + paired;) remove(path / i);
    for (std::size_t i = paired; i < to_end - to_begin; ++i) {
      apply({inserting(*file_, path, from_begin + i, to[to_begin + i])});
    }
    for (std::size_t i = 0; i < paired; ++i) change(path / (from_begin + i), from[from_begin + i], to[to_begin + i]);
  }
}

void TomlText::write(const KeyPath& path, const Value& value) {
  const Syntax* old = file_->root.find(path);
  if (old != nullptr && old->is_one_piece()) {
    apply({replacing(*file_, *old, value)});
    return;
  }
  remove(path);
  const auto& key = std::get<std::string>(path.steps.back());
  if (file_->root.find(path.parent()) == nullptr) {
    write(path.parent(), Value::table({{key, value}}));
  } else {
    apply({adding(*file_, path.parent(), key, value)});
  }
}

void TomlText::remove(const KeyPath& path) {
  const std::shared_ptr<const Scanned> before = file_;
  const Syntax* old = before->root.find(path);
  if (old == nullptr) return;
  if (!old->is_one_piece()) {
    for (std::size_t i = old->children.size(); i-- > 0;) {
      const Syntax& child = old->children[i];
      if (old->form == Form::Section && (child.is_one_piece() || child.form == Form::Dotted)) continue;
      remove(old->is_list() ? path / i : path / child.key);
    }
  }
  if (old->is_one_piece() || old->form == Form::Section) apply(removing(*file_, path));
}

void TomlText::apply(std::vector<Splice> splices) {
  std::string text = file_->text;
  const bool is_crlf = text.substr(0, end_of_line(text, 0)).ends_with("\r\n");
  std::ranges::sort(splices, std::greater(), &Splice::begin);
  for (const Splice& splice : splices) {
    text.replace(splice.begin, splice.end - splice.begin, is_crlf ? with_crlf(splice.text) : splice.text);
  }
  file_ = scanned(std::move(text));
}

}  // namespace crossway::edit
