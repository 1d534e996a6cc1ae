#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenario/toml/value.hpp"

namespace crossway::scenario {

/// Reads a table by its keys. The keys that were asked for are the ones that exist: `finish` refuses any other.
class Reader {
 public:
  /// `what` names the table in messages, as in "a road". `defaults` supplies the keys that it leaves out.
  Reader(const Value& table, std::string_view what, const Node* defaults = nullptr);

  [[nodiscard]] const Source& source() const { return table_->source; }
  /// Whether the table itself has the key, whatever its defaults say.
  [[nodiscard]] bool has(std::string_view key) const { return table_->find(key) != nullptr; }

  std::optional<Value> find(std::string_view key);
  /// A missing key is reported by `finish`, so that a misspelt one is reported as such.
  std::optional<Value> require(std::string_view key);
  /// Empty if the key is absent.
  std::vector<Value> list(std::string_view key);

  // Each leaves its target alone if the key is absent.
  void read(std::string_view key, double& target, Range range);
  void read(std::string_view key, std::optional<double>& target, Range range);
  void read(std::string_view key, int& target, Range range);
  void read(std::string_view key, bool& target);
  void read(std::string_view key, std::string& target);
  void read_required(std::string_view key, std::string& target);
  template <class Enum>
  void choose(std::string_view key, Enum& target, std::span<const std::string_view> names) {
    if (const auto value = find(key)) target = value->choice<Enum>(names);
  }

  void finish() const;
  /// Blames the line of `key`, or of the table if there is no such key.
  [[noreturn]] void refuse(std::string_view key, std::string_view cause, std::string_view fix) const;
  /// Refuses a table that has both keys.
  void forbid_both(std::string_view first, std::string_view second) const;

 private:
  [[nodiscard]] const Node* node_of(std::string_view key) const;

  const Node* table_;
  const Node* defaults_;
  std::string what_;
  std::vector<std::string> asked_;
  std::string missing_;
};

/// Refuses a second thing of the same id.
class UniqueIds {
 public:
  explicit UniqueIds(std::string_view things) : things_(things) {}
  void claim(const std::string& id, const Source& source);

 private:
  std::string things_;
  std::map<std::string, int> lines_;
};

}  // namespace crossway::scenario
