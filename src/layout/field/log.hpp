#pragma once

// Joins event logs to their junctions, in three steps among the ordinary passes.

#include <cstdint>
#include <span>
#include <vector>

#include "layout/field/counts.hpp"
#include "scenario/event_log.hpp"
#include "scenario/field.hpp"
#include "signals/nema.hpp"

namespace crossway::layout {

struct LoggedJunction {
  const scenario::FieldFile<scenario::EventLog>* file = nullptr;
  Legs legs;
  double shift = 0;            ///< The time in the run at which the log starts.
  std::uint64_t vehicles = 0;  ///< That its detectors bring in.
  bool has_counted_vehicles = false;
  bool has_counted_walkers = false;

  [[nodiscard]] const scenario::EventLog& log() const { return *file->content; }
  [[nodiscard]] bool is_within(const RunSettings& run) const { return shift < run.duration.value_or(kForever); }
  [[nodiscard]] SignalId signal(const Site& site) const;
  /// For the phases that the log has.
  [[nodiscard]] nema::Wiring wiring(const Site& site) const;
};

/// Before `plan_signals`. Each junction gets a signal, and its id is written in the copy's entry for the log. It joins
/// those that were `counted`, so that their vehicles stay out of it.
std::vector<LoggedJunction> place_logs(Draft& draft, Scenario& copy, std::vector<CountedJunction>& counted);
/// After `add_counted_flows`. Vehicles from detectors and people from push buttons, in place of the scenario's own.
void add_logged_demand(Draft& draft, Scenario& copy, std::span<const CountedJunction> counted,
                       std::span<LoggedJunction> all);
/// After `time_signals`. Fills `Site::playback`.
void plan_playback(Draft& draft, const std::vector<LoggedJunction>& all);

}  // namespace crossway::layout
