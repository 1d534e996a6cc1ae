#pragma once

// A plan of phases as it runs, with all that layout worked out. An edit reads one, changes it, and writes it back.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "edit/signals/streams.hpp"

namespace crossway::edit::signals {

/// How a phase names a stream. A crosswalk is `Out` or `Auto`.
enum class Way : std::uint8_t { Out, Auto, Protected, Permitted };
constexpr std::array<std::string_view, 4> kWayNames{"out", "auto", "protected", "permitted"};

/// A time that the file does not give as a number.
constexpr double kUnsaid = -1;

struct Times {
  double min_green = kUnsaid;
  double max_green = kUnsaid;
  double yellow = kUnsaid;
  double all_red = kUnsaid;
};

struct Phase {
  Value written;
  std::size_t order = 0;        ///< In the file.
  std::vector<Way> ways;        ///< By stream.
  std::vector<Aspect> aspects;  ///< By stream, when it was read.
  int number = 0;
  int ring = 0;
  int side = 0;
  bool is_coordinated = false;
  bool is_added = false;  ///< It is the all-walk phase that layout adds, and need not be written.
  bool is_actuated = false;

  double green =
      0;  ///< In the cycle: the minimum of an actuated phase or, if it is coordinated, what its split leaves.
  Times times;
  Times said;  ///< A time is written only if it differs from this.
  double walk = 0;
  double leading_walk = 0;

  [[nodiscard]] bool has(std::size_t stream) const { return ways[stream] != Way::Out; }
};

struct Plan {
  const Streams* streams = nullptr;
  std::size_t index = 0;
  std::vector<Phase> phases;     ///< In running order, ring by ring.
  std::vector<bool> names_walk;  ///< By stream. Other crosswalks are left to layout, if it puts them where they are.
  bool has_splits = false;
  bool walks_on_call = false;     ///< So a green need not be long enough for its walks.
  bool inherits_maximum = false;  ///< A phase is actuated unless it says otherwise.

  [[nodiscard]] const scenario::Signal& described() const { return streams->signal().plan(index); }
  [[nodiscard]] bool has_vehicles(const Phase& phase) const;
  [[nodiscard]] bool has_walks(const Phase& phase) const;
  [[nodiscard]] bool is_actuated() const;
  [[nodiscard]] int sides() const;
};

// read_plan.cpp and write_plan.cpp

Plan read_plan(const Streams& streams, std::size_t index);
void write_plan(Plan plan, Document& document);
/// Gives phases of their own to the other plans that have their own times for those of the main plan.
void detach_plans(const Streams& streams, Document& document);

// trial.cpp

/// What would come of letting a stream go in a phase.
struct Outcome {
  std::optional<std::size_t> conflict;  ///< The stream that rules it out.
  bool is_undisturbed = false;          ///< It gives way to no vehicle, and none to it.
};
Outcome try_stream(const Plan& plan, std::size_t phase, std::size_t stream, Way way);
/// Whether layout would give each phase its walks, with only those of `names_walk` written.
bool walks_fall_into_place(const Plan& plan);
/// The phase that layout would give a crosswalk that has none, unless it would add one.
std::optional<std::size_t> usual_phase_of(const Plan& plan, std::size_t walk);

// picks.cpp

void pick(Plan& plan, std::size_t phase, std::size_t stream, Way way);
/// Into that phase, and out of all others.
void move_stream(Plan& plan, std::size_t phase, std::size_t stream);
/// After `phase`: empty, or with a stream moved into it.
void add_phase(Plan& plan, std::size_t phase, std::optional<std::size_t> stream);
void remove_phase(Plan& plan, std::size_t phase);
void shift_phase(Plan& plan, std::size_t phase, bool later);
/// Finds a phase for each turn that goes only on red or with a free arrow. Says whether there was one.
bool serve_all(Plan& plan);

// times.cpp

double lead_of(const Plan& plan, const Phase& phase);
double least_green(const Plan& plan, const Phase& phase);
/// With its leading walk, yellow and all-red.
double split_of(const Plan& plan, const Phase& phase);
/// `at_most` has actuated phases run to their maximum.
double cycle_of(const Plan& plan, bool at_most = false);
void set_time(Plan& plan, std::size_t phase, std::string_view key, double seconds);
void set_actuated(Plan& plan, bool actuated);
/// Gives a phase the times that suit what it now serves.
void fit_times(const Plan& plan, Phase& phase, bool had_vehicles);
/// Has the rings reach each barrier together. The phase that `leads` keeps its green if it can.
void balance_rings(Plan& plan, const Phase* leads = nullptr);

}  // namespace crossway::edit::signals
