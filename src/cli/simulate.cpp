#include "cli/simulate.hpp"

#include <algorithm>
#include <format>

#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/load.hpp"
#include "game/state.hpp"
#include "site/physical.hpp"

namespace crossway::cli {
namespace {

/// How long a run with no duration waits for its cars. One whose way is barred would keep it going for ever.
double patience_for_cars(const World& world) {
  constexpr double kCrawl = 1;
  constexpr double kGrace = 300;
  if (world.settings().duration || world.site().game || !world.site().physical) return kForever;
  const Physical& physical = *world.site().physical;
  double longest = 0;
  for (const Car& car : physical.cars) {
    const double speed = car.speed_limit > 0 ? std::min(kCrawl, car.speed_limit / 2) : kCrawl;
    if (car.course) longest = std::max(longest, physical.route_of(car).path.length() / speed);
  }
  const bool has_demand = !world.site().flows.empty() || !world.site().walker_groups.empty();
  return std::max(has_demand ? kDefaultDuration : 0, kGrace + longest);
}

/// Names the first car that is still on its way, if there is one.
bool report_straggler(const World& world) {
  const auto& cars = world.site().physical->cars;
  const auto ids = cars.ids();
  const auto late = std::ranges::find_if(ids, [&](CarId id) { return !world.record_of(id).finished; });
  if (late == ids.end()) return false;
  tell("warning",
       std::format(
           R"(car "{}" has not come to the end of its course after {:.0f} s. Clear its way, or give a --duration)",
           cars[*late].name, world.time()));
  return true;
}

/// To the end of the tick, or of a replay.
void step(World& world, Tape& tape) {
  do {
    world.substep();
    tape.feed(world);
  } while (world.substeps_done() > 0 && !tape.is_over());
}

}  // namespace

void start_game(World& world, Tape& tape) {
  if (!world.site().game || is_complete(world, tape)) return;
  // A snapshot may be from the middle of one.
  const game::State& game = world.game();
  if (game.phase != game::Phase::Menu && (game.phase != game::Phase::Results || game.looping)) return;
  const GameRules& rules = *world.site().game;
  const Command command{.tick = world.tick(),
                        .action = Play{.order = world.settings().duration ? Play::Order::Loop : Play::Order::Start,
                                       .opponents = std::max(2, rules.opponents),
                                       .difficulty = rules.difficulty,
                                       .seconds = rules.round_seconds}};
  world.submit(command);
  tape.note(command);
}

void simulate(World& world, Tape& tape, const std::function<void()>& after_step) {
  Progress progress;
  const double patience = patience_for_cars(world);
  tape.feed(world);
  while (!is_complete(world, tape) && !interrupted()) {
    if (world.time() >= patience && report_straggler(world)) break;
    step(world, tape);
    after_step();
    progress.show(world);
  }
}

bool is_complete(const World& world, const Tape& tape) {
  if (tape.decides_the_end()) return tape.is_over();
  // Whatever else goes on at its site.
  if (world.site().game && !world.settings().duration) return world.game().phase == game::Phase::Results;
  return world.finished();
}

}  // namespace crossway::cli
