#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/subject.hpp"

namespace crossway::edit::signals {

/// A signal of a model. One that a junction has only from its `control` has no entry in the file.
struct Signal {
  const Model* model = nullptr;
  SignalId id;
  scenario::Signal described;

  [[nodiscard]] const SignalPlan& laid_out() const { return model->site->signals[id]; }
  [[nodiscard]] bool has_stages() const { return !described.stages.empty(); }
  /// Plan 0 is the signal's own.
  [[nodiscard]] std::size_t plan_count() const { return described.plans.size() + 1; }
  [[nodiscard]] const scenario::Signal& plan(std::size_t index) const {
    return index == 0 ? described : described.plans.at(index - 1);
  }

  [[nodiscard]] std::optional<KeyPath> find_in(const Document& document) const;
  /// The table of a plan, as it was before the edit.
  [[nodiscard]] const Value& written(std::size_t plan_index) const;
  /// Where a plan's table is. Gives the signal an entry if it has none.
  KeyPath path_in(Document& document, std::size_t plan_index = 0) const;
  /// Takes out an entry that says no more than its junction does.
  void tidy(Document& document) const;
};

/// By the signal's id, or by that of its entry.
Signal signal_named(const Model& model, const std::string& id);
std::optional<Signal> signal_at(const Model& model, const std::string& junction);

/// The plan that a request is about.
std::size_t plan_in(const Signal& signal, const Value& request);

// sheet.cpp

Sheet sheet_of(const Signal& signal);
void set_setting(const Signal& signal, const Edit& edit);

// What the panel shows: picture.cpp and stages.cpp. viewer/src/edit/signals/picture.ts describes it.

Value picture_of(const Signal& signal);
Value picture_of_phases(const Signal& signal);
Value picture_of_stages(const Signal& signal);
Value line_of(const Track& movement);
Value line_of(const Crosswalk& crosswalk);

// Each says whether the op was one of its own.

bool change_phases(const Signal& signal, const Edit& edit);
bool change_stages(const Signal& signal, const Edit& edit);

}  // namespace crossway::edit::signals
