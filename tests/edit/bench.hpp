#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "edit/editor.hpp"
#include "edit/loader.hpp"

namespace crossway::edit::test {

inline std::filesystem::path example_file(const std::string& name) {
  return std::filesystem::path(CROSSWAY_SOURCE_DIR) / "examples" / (name + ".toml");
}

inline std::string text_of(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

/// An editor that takes requests as JSON.
class Bench : public Editor {
 public:
  explicit Bench(std::string_view text = kEmptyScenario, const std::filesystem::path& file = "test.toml")
      : Editor(std::string(text), loader_for(file)) {}
  static Bench example(const std::string& name) { return Bench(text_of(example_file(name)), example_file(name)); }

  /// Gives what is then selected, or an empty ref.
  Ref send(std::string_view json) { return apply(from_json(json)).value_or(Ref{}); }
  Ref set(const Ref& ref, std::string_view key, Value value) {
    return apply(Value::table({{"op", "set"}, {"ref", as_value(ref)}, {"key", key}, {"value", std::move(value)}}))
        .value_or(Ref{});
  }

  /// The message, or nothing if it is not refused.
  std::string refusal_of(std::string_view json) {
    const std::string before = text();
    try {
      send(json);
    } catch (const InputError& error) {
      EXPECT_EQ(text(), before);
      return error.what();
    }
    return "";
  }

  [[nodiscard]] const Scenario& scenario() const { return *model().scenario; }
  [[nodiscard]] const Site& site() const { return *model().site; }
  /// By a key with dots, as in "road.0.lanes".
  [[nodiscard]] const Value& get(std::string_view key) const { return model().document.get(KeyPath().along(key)); }
};

}  // namespace crossway::edit::test
