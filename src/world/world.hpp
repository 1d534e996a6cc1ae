#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "game/command.hpp"
#include "physics/command.hpp"
#include "signals/command.hpp"
#include "site/site.hpp"
#include "traffic/command.hpp"
#include "traffic/events.hpp"
#include "world/drive.hpp"
#include "world/frame.hpp"
#include "world/hosted.hpp"

namespace crossway {

struct SetDemandScale {
  double scale = 1;
};

/// Multiplies one kind's share of the vehicles that demand asks for from now on. Their total stays the same.
struct SetMix {
  Kind kind = Kind::Car;
  double factor = 1;
};

/// Multiplies the number of walkers, on top of the demand scale.
struct SetWalkerScale {
  double scale = 1;
};

/// Sets a green of the plan that a signal is running. `greens_of`, in signals/greens.hpp, lists them with their bounds.
struct SetGreen {
  SignalId signal;
  int phase = 0;
  double seconds = 0;
};

/// The only way to change a running world. It takes effect at the start of the step from `tick`, or of the next step.
struct Command {
  std::uint64_t tick = 0;
  std::variant<SetDemandScale, ControlSignal, ControlCar, SetMix, SetWalkerScale, SetGreen, TakeWheel, Play,
               RequestVehicles, SetFlowScale, CloseLane, TripDetector, PlaceBody>
      action;
  std::uint32_t substep = 0;  ///< How many of that tick's physics steps come first.
};

namespace game {
struct State;
}
struct WorldState;

/// A site with its traffic, signals, walkers and rigid bodies. Not safe to use from two threads at once.
class World {
 public:
  World(std::shared_ptr<const Site> site, const RunSettings& settings);
  World(const World&) = delete;
  World(World&& other) noexcept;
  World& operator=(const World&) = delete;
  World& operator=(World&& other) noexcept;
  ~World();

  /// To the end of a tick.
  void step();
  /// One physics step, which with no rigid bodies is a whole tick. A tick's first also moves the traffic and the crowd,
  /// which frames then show part of the way there. How a run is divided between this and `step` changes nothing.
  void substep();
  void submit(const Command& command);
  /// Why a command to the traffic or to a signal would have no effect now, for a person to read. Empty if it would
  /// have.
  [[nodiscard]] std::string fault_in(const Command& command) const;

  [[nodiscard]] const Site& site() const;
  [[nodiscard]] std::shared_ptr<const Site> shared_site() const;
  [[nodiscard]] const RunSettings& settings() const;
  /// How many are complete.
  [[nodiscard]] std::uint64_t tick() const;
  /// Of the tick under way. Zero between ticks.
  [[nodiscard]] std::uint32_t substeps_done() const;
  /// Someone is at the wheel of a car, or a game is on.
  [[nodiscard]] bool is_driven() const;
  /// Seconds from the start of the run.
  [[nodiscard]] double time() const;
  [[nodiscard]] double demand_scale() const;
  /// The duration is over or, if there is none, demand is over, the roads are empty every course is driven, and no
  /// game is on. A game's menu never finishes before its first round.
  [[nodiscard]] bool finished() const;

  /// Overwrites `frame`, reusing its memory.
  void capture(Frame& frame) const;
  /// A body's id in outputs: unique in the run, and safe in a CSV cell that is not quoted.
  [[nodiscard]] std::string name_of(const Body& body) const;
  [[nodiscard]] std::string name_of(const Figure& walker) const;
  [[nodiscard]] const Events& events() const;
  [[nodiscard]] const Totals& totals() const;
  [[nodiscard]] const WalkerTotals& walker_totals() const;
  [[nodiscard]] const CarRecord& record_of(CarId car) const;
  [[nodiscard]] const WreckTotals& wreck_totals() const;
  /// See game/state.hpp.
  [[nodiscard]] const game::State& game() const;
  /// Those that began in the last step.
  [[nodiscard]] std::span<const CarContact> car_contacts() const;
  /// How many commands to signals did not fit, or would have shown conflicting greens.
  [[nodiscard]] std::uint64_t ignored_signal_commands() const;
  [[nodiscard]] std::vector<Backlog> backlogs() const;
  [[nodiscard]] std::vector<TrackId> closed_lanes() const;
  /// From the stop line to the tail of the last vehicle of the queue that stands on this lane.
  [[nodiscard]] double queue_length(TrackId lane) const;

  [[nodiscard]] std::uint64_t state_hash() const;
  /// A snapshot, which `restore` takes in a world of the same site. Only between ticks.
  [[nodiscard]] std::string save() const;
  /// Throws an InputError that names `file`, and leaves the world as it was, if the snapshot does not fit.
  void restore(std::string_view snapshot, const std::string& file);
  /// What the last restore could not keep or check, of a snapshot from another version.
  [[nodiscard]] const Warnings& restore_warnings() const;

  /// For tools that look inside. Its layout is no part of the stable interface.
  [[nodiscard]] const WorldState& state() const { return *state_; }

 private:
  std::unique_ptr<WorldState> state_;
};

}  // namespace crossway
