#pragma once

#include <memory>
#include <string>

#include "edit/key_path.hpp"
#include "edit/value.hpp"

namespace crossway::edit {

struct Scanned;
struct Splice;

/// A valid TOML text that is changed by values, in as few characters as may be.
class TomlText {
 public:
  explicit TomlText(std::string text);

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] const Value& root() const { return *root_; }

  /// As `Document::set` and `Document::insert`.
  void set(const KeyPath& path, const Value& value, bool inserts = false);

 private:
  void change(const KeyPath& path, const Value& from, const Value& to);
  void change_list(const KeyPath& path, const Value::List& from, const Value::List& to);
  void write(const KeyPath& path, const Value& value);
  void remove(const KeyPath& path);
  void apply(std::vector<Splice> splices);

  std::shared_ptr<const Scanned> file_;
  std::shared_ptr<const Value> root_;
};

}  // namespace crossway::edit
