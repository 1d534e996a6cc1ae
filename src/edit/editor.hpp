#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/model.hpp"
#include "edit/view.hpp"

namespace crossway::edit {

struct Loaded {
  Scenario scenario;
  std::shared_ptr<const Value> imported;  ///< The sections of the file that it imports, if it does.
};

/// Reads a scenario's text. Throws an InputError for one that is not valid.
using Loader = std::function<Loaded(std::string_view text)>;

/// A scenario that is being edited, with its history. It is always valid: whatever throws has changed nothing.
/// Not safe to use from two threads at once.
class Editor {
 public:
  /// Also sees each site before it is taken, and may throw an InputError to refuse it.
  using Trial = std::function<void(const Model&)>;

  Editor(std::string text, Loader load, Trial trial = {});
  Editor(const Editor&) = delete;
  Editor(Editor&& other) noexcept;
  Editor& operator=(const Editor&) = delete;
  Editor& operator=(Editor&& other) noexcept;
  ~Editor();

  /// Takes `{op, ref, ...}`, or `{op: "batch", edits: [...]}`, as one step of the history. Gives what to select.
  /// An edit that leaves the text as it is makes no step.
  std::optional<Ref> apply(const Value& request);
  /// Takes another text, as one step.
  void replace(std::string text);
  /// Each says whether there was a step to take.
  bool undo();
  bool redo();

  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;
  [[nodiscard]] const Model& model() const;
  [[nodiscard]] const std::string& text() const { return model().document.text(); }
  [[nodiscard]] Outline outline() const;
  /// Refuses a thing that is not there.
  [[nodiscard]] Sheet inspect(const Ref& ref) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The text of a scenario with nothing in it.
constexpr std::string_view kEmptyScenario = "format = 1\n";

}  // namespace crossway::edit
