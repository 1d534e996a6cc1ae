#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/vocabulary.hpp"

namespace crossway::scenario {

/// Whether an actuated phase runs without a call, and then for how long.
enum class Recall : std::uint8_t { None, Min, Max };

/// Movements that go together. Layout turns a phase into its green, yellow and all-red stages.
struct Phase {
  Source source;
  std::vector<std::string> movements;  ///< Each names an approach, or one turn from it.
  double green = 30;                   ///< The minimum, if there is a maximum.
  std::optional<double> max_green;
  double yellow = 3;
  double all_red = 1.5;

  // The times that layout works out, in place of those above.
  bool auto_green = false;
  bool auto_max_green = false;
  bool auto_yellow = false;
  bool auto_all_red = false;

  std::vector<std::string> protected_movements;
  std::vector<std::string> permitted_movements;
  std::vector<std::string> crosswalks;  ///< Each names the road that it crosses, its own id, or "all".
  double walk = 7;
  double leading_walk = 0;
  std::optional<double> max_gap;  ///< The signal's by default.
  Recall recall = Recall::None;
  int number = 0;               ///< In a ring-and-barrier plan.
  std::optional<double> split;  ///< Its part of a coordinated cycle, with yellow and all-red.
};

/// A setting for one approach, or for all of them if it names none.
struct ApproachSetting {
  Source source;
  std::string approach;
  int count = 0;
};

/// When a plan runs, in seconds after midnight. Without an end, it runs until another starts.
struct DailyHours {
  double from = 0;
  std::optional<double> until;
};

/// How the phases that layout chooses serve the turns across oncoming traffic.
enum class FarTurns : std::uint8_t { Auto, Permitted, Protected, ProtectedPermitted };

/// The numbers of one ring's phases, between each barrier and the next.
using RingOrder = std::vector<std::vector<int>>;

/// A signal plan: either phases for one junction, or stages for the movements that name this signal.
struct Signal {
  std::string id;
  Source source;
  std::string junction;
  std::vector<Phase> phases;
  std::optional<Phase> timing;  ///< For the phases that layout chooses, if there are neither phases nor stages.
  std::vector<Stage> stages;
  double offset = 0;   ///< The first stage starts this long after the run does, give or take whole cycles.
  double max_gap = 3;  ///< An actuated green ends once no vehicle has come for this long.

  std::optional<double> cycle;
  bool nema = false;
  std::vector<RingOrder> rings;  ///< The standard eight phases by default.
  std::vector<int> coordinated;  ///< Phase numbers.
  bool flash = false;
  std::optional<bool> push_button;  ///< By default, if the plan is actuated.
  FarTurns far_turns = FarTurns::Auto;
  std::vector<DailyHours> hours;

  /// Its other plans. Of each, only the members above count.
  std::vector<Signal> plans;
  std::vector<ApproachSetting> waiting_areas;
  std::vector<ApproachSetting> turns_on_red;
  std::vector<ApproachSetting> free_arrows;
  bool flashing_arrow = false;
  bool minor_road_stops = true;  ///< While the signal flashes. Otherwise it only gives way.
  std::optional<bool> countdown;
  double walk_speed = 1.2;
  std::optional<double> detector_setback;
  double detector_length = 0;
  bool refuses_conflicts = false;  ///< In its stages. Otherwise one of two conflicting greens gives way.
};

}  // namespace crossway::scenario
