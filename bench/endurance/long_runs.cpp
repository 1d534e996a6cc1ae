#include <malloc.h>

#include <memory>

#include "layout/layout.hpp"
#include "measure/recorder.hpp"
#include "support/audit.hpp"
#include "trials.hpp"

namespace crossway::endurance {
namespace {

constexpr double kHour = 3600;
constexpr double kOverload = 3;
constexpr double kScaleStep = 1.25;
constexpr double kLongestDrain = 48 * kHour;

std::size_t heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

nlohmann::json outcome_of(const World& world, const testing::Audit& audit) {
  const Totals& totals = world.totals();
  const WalkerTotals& people = world.walker_totals();
  return {{"faults", audit.faults()},
          {"requested", totals.requested},
          {"arrived", totals.arrived},
          {"removed", totals.removed},
          {"people", people.requested},
          {"people_left", people.requested - people.arrived},
          {"longest_wait", people.longest_wait},
          {"seconds", world.time()}};
}

/// The scale is that of the vehicles: people come as they usually do.
World world_at(const std::shared_ptr<const Site>& site, RunSettings settings, double scale, double people) {
  settings.demand_scale = scale;
  settings.duration = kHour + kLongestDrain;
  World world(site, settings);
  world.submit({.action = SetWalkerScale{people / scale}});
  return world;
}

/// The least of the scales 1.25, 1.56... at which the share that arrives within half an hour is a tenth less than
/// usual.
double capacity_of(const std::shared_ptr<const Site>& site, const RunSettings& settings) {
  const auto share_served = [&](double scale) {
    World world = world_at(site, settings, scale, 1);
    while (world.time() < kHour / 2) world.step();
    return static_cast<double>(world.totals().arrived) / static_cast<double>(world.totals().requested);
  };
  const double usual = share_served(1);
  double scale = kScaleStep;
  while (share_served(scale) > 0.9 * usual) scale *= kScaleStep;
  return scale;
}

}  // namespace

nlohmann::json soak(const Scenario& scenario) {
  World world(std::make_shared<const Site>(lay_out(scenario)), scenario.run);
  Recorder recorder(world);
  testing::Audit audit;
  std::vector<std::size_t> heap;
  while (!world.finished()) {
    audit.step(world);
    recorder.record();
    if (world.time() >= (static_cast<double>(heap.size() + 1) * kHour) - 1e-6) heap.push_back(heap_bytes());
  }
  nlohmann::json result = outcome_of(world, audit);
  result["heap"] = heap;
  return result;
}

nlohmann::json drain(const Scenario& scenario) {
  const auto site = std::make_shared<const Site>(lay_out(scenario));
  const double scale = kOverload * capacity_of(site, scenario.run);
  World world = world_at(site, scenario.run, scale, kOverload);
  const Totals& totals = world.totals();
  testing::Audit audit;
  audit.run(world, kHour);
  const std::uint64_t served = totals.arrived;
  world.submit({.action = SetDemandScale{0}});
  while (totals.waiting_to_enter + totals.running > 0 && !world.finished()) audit.step(world);
  nlohmann::json result = outcome_of(world, audit);
  result["scale"] = scale;
  result["served"] = served;
  return result;
}

}  // namespace crossway::endurance
