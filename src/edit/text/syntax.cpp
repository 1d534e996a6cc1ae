#include "edit/text/syntax.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "scenario/toml/node.hpp"

namespace crossway::edit {
namespace {

using Form = Syntax::Form;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

Value scalar_of(std::string_view written) {
  if (written.starts_with('"') && !written.starts_with(R"(""")") && !written.contains('\\')) {
    return written.substr(1, written.size() - 2);
  }
  double number = 0;
  const auto [end, error] = std::from_chars(written.begin(), written.end(), number);
  if (error == std::errc() && end == written.end()) return number;
  const scenario::Node node = scenario::parse_value(written, {});
  using Type = scenario::Node::Type;
  if (node.type == Type::Flag) return node.text == "true";
  return node.type == Type::Text || node.type == Type::Date ? Value(node.text) : Value(node.number);
}

Syntax& child_called(Syntax& table, const std::string& key, Form if_new) {
  const auto found = std::ranges::find(table.children, key, &Syntax::key);
  return found != table.children.end() ? *found : table.children.emplace_back(Syntax{.form = if_new, .key = key});
}

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text), at_(start_of_line(text, 0)) {}

  Syntax scan_file() {
    Syntax root{.form = Form::Section, .start = at_, .begin = at_, .end = at_};
    Syntax* section = &root;
    for (skip_blanks(); at_ < text_.size(); skip_blanks()) {
      if (next() == '[') {
        section = &scan_heading(root);
      } else {
        scan_member(*section);
      }
      section->end = at_ = end_of_line(text_, at_);
    }
    return root;
  }

 private:
  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }
  void skip_to(std::size_t found) { at_ = std::min(found, text_.size()); }
  void skip_spaces() { skip_to(text_.find_first_not_of(" \t", at_)); }

  void skip_blanks() {
    skip_to(text_.find_first_not_of(" \t\r\n", at_));
    while (next() == '#') skip_to(text_.find_first_not_of(" \t\r\n", end_of_line(text_, at_)));
  }

  void skip_string() {
    const char quote = next();
    const std::string three(3, quote);
    const std::string_view closer = std::string_view(three).substr(0, text_.substr(at_, 3) == three ? 3 : 1);
    at_ += closer.size();
    while (at_ < text_.size() && !text_.substr(at_).starts_with(closer)) at_ += quote == '"' && next() == '\\' ? 2 : 1;
    skip_to(at_ + closer.size());
    // A string of several lines may end in quotes of its own.
    while (closer.size() == 3 && next() == quote) ++at_;
  }

  std::vector<std::string> scan_keys() {
    std::vector<std::string> keys;
    for (bool goes_on = true; goes_on;) {
      skip_spaces();
      const std::size_t begin = at_;
      if (next() == '"' || next() == '\'') {
        skip_string();
        keys.push_back(scalar_of(text_.substr(begin, at_ - begin)).text());
      } else {
        skip_to(text_.find_first_of(" \t.=]", at_));
        keys.emplace_back(text_.substr(begin, at_ - begin));
      }
      skip_spaces();
      goes_on = next() == '.';
      skip_to(at_ + 1);
    }
    return keys;
  }

  Syntax& scan_heading(Syntax& root) {
    const std::size_t start = at_;
    const bool is_entry = text_.substr(at_).starts_with("[[");
    at_ += is_entry ? 2 : 1;
    const std::vector<std::string> keys = scan_keys();
    Syntax* table = &root;
    for (const std::string& key : keys) {
      if (table->form == Form::Sections) table = &table->children.back();
      table = &child_called(*table, key, Form::Implied);
    }
    if (is_entry) {
      table->form = Form::Sections;
      table = &table->children.emplace_back();
    }
    table->form = Form::Section;
    table->start = table->begin = start;
    return *table;
  }

  Syntax& scan_member(Syntax& owner) {
    const std::size_t start = at_;
    const std::vector<std::string> keys = scan_keys();
    Syntax* table = &owner;
    for (const std::string& key : std::span(keys).first(keys.size() - 1))
      table = &child_called(*table, key, Form::Dotted);
    skip_spaces();
    Syntax& member = table->children.emplace_back(scan_value());
    member.key = keys.back();
    member.start = start;
    return member;
  }

  Syntax scan_value() {
    Syntax value{.start = at_, .begin = at_};
    if (next() == '[' || next() == '{') {
      value.form = next() == '[' ? Form::Array : Form::Inline;
      scan_brackets(value);
    } else if (next() == '"' || next() == '\'') {
      skip_string();
    } else {
      // A date may have a space in it.
      skip_to(text_.find_first_of(",]}#\r\n", at_ + 1));
      while (text_[at_ - 1] == ' ' || text_[at_ - 1] == '\t') --at_;
    }
    value.end = at_;
    return value;
  }

  void scan_brackets(Syntax& value) {
    ++at_;
    for (skip_blanks(); at_ < text_.size() && next() != ']' && next() != '}'; skip_blanks()) {
      Syntax& item = value.form == Form::Array ? value.children.emplace_back(scan_value()) : scan_member(value);
      skip_blanks();
      if (next() == ',') item.comma = at_++;
    }
    skip_to(at_ + 1);
  }

  std::string_view text_;
  std::size_t at_;
};

}  // namespace

std::size_t start_of_line(std::string_view text, std::size_t at) {
  const std::size_t line_break = text.substr(0, at).rfind('\n');
  if (line_break != std::string_view::npos) return line_break + 1;
  return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

std::size_t end_of_line(std::string_view text, std::size_t at) {
  const std::size_t line_break = text.find('\n', at);
  return line_break == std::string_view::npos ? text.size() : line_break + 1;
}

std::size_t Syntax::last_end() const {
  std::size_t last = end;
  if (is_one_piece()) return last;
  for (const Syntax& child : children) last = std::max(last, child.last_end());
  return last;
}

const Syntax* Syntax::find(const KeyPath::Step& step) const {
  if (const auto* index = std::get_if<std::size_t>(&step)) {
    return is_list() && *index < children.size() ? &children[*index] : nullptr;
  }
  const auto found = std::ranges::find(children, std::get<std::string>(step), &Syntax::key);
  return !is_list() && found != children.end() ? &*found : nullptr;
}

const Syntax* Syntax::find(const KeyPath& path) const {
  const Syntax* found = this;
  for (const KeyPath::Step& step : path.steps) found = found != nullptr ? found->find(step) : nullptr;
  return found;
}

Syntax scan_toml(std::string_view text) { return Scanner(text).scan_file(); }

Value value_of(const Syntax& syntax, std::string_view text) {
  if (syntax.form == Form::Scalar) return scalar_of(text.substr(syntax.begin, syntax.end - syntax.begin));
  if (syntax.is_list()) {
    Value::List list;
    list.reserve(syntax.children.size());
    for (const Syntax& child : syntax.children) list.push_back(value_of(child, text));
    return list;
  }
  Value::Table table;
  table.reserve(syntax.children.size());
  for (const Syntax& child : syntax.children) table.emplace_back(child.key, value_of(child, text));
  return table;
}

}  // namespace crossway::edit
