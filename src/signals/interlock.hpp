#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "signals/controller.hpp"

namespace crossway {

/// What a group should show, and how to clear it if that ends its green.
struct Want {
  Aspect aspect = Aspect::Red;
  double yellow = 0;
  double all_red = 0;
  bool keeps_going = false;  ///< A protected green may become an unprotected one at once.
};

/// Whether a stream is let into the junction, or over its crosswalk, without stopping first.
constexpr bool is_lit(Aspect aspect) { return is_go(aspect) || aspect == Aspect::Advance; }

/// Whether a group may show `own` while one that it conflicts with shows `other`.
bool can_show_together(const SignalPlan& plan, std::size_t group, Aspect own, const SignalGroup::Conflict& conflict,
                       Aspect other);

/// Stands between whatever chooses aspects and the lights. Whatever is wanted, a green lasts its minimum and ends
/// through yellow, and nothing starts until all that it conflicts with has cleared.
class Interlock {
 public:
  Interlock(const SignalPlan& plan, Supervision& state) : plan_(&plan), state_(&state) {}

  /// Takes the lights over from the controller's stage.
  void adopt(const Controller& controller);
  void tick(double seconds);
  /// Every group at its idle aspect, with its own clearance. The list is reused by the next call.
  [[nodiscard]] std::span<Want> idle_wants() const;
  /// Makes every change towards `wants` that is safe now.
  void show(std::span<const Want> wants);
  /// Shows these at once. The timers follow, so that whatever is shown afterwards keeps its clearances.
  void mirror(std::span<const Aspect> aspects);

  [[nodiscard]] bool is_clearing(std::size_t group) const;
  [[nodiscard]] bool is_any_clearing() const;
  /// The time until a timer runs out.
  [[nodiscard]] double next_event() const;

 private:
  void end(std::size_t group, const Want& want);
  void start(std::size_t group, std::span<const Want> wants);
  [[nodiscard]] bool is_blocked(std::size_t group, std::span<const Want> wants) const;

  const SignalPlan* plan_;
  Supervision* state_;
};

}  // namespace crossway
