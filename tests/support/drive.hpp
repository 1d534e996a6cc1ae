#pragma once

// Runs a scenario under audit, and keeps what each vehicle did.

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "layout/layout.hpp"
#include "scenario/toml.hpp"
#include "support/audit.hpp"
#include "support/trace.hpp"

namespace crossway::testing {

/// `text` lacks only the format.
inline Scenario written(const std::string& text, const std::vector<std::string>& overrides = {}) {
  return parse_scenario("format = 1\n" + text, "test.toml", overrides);
}

inline Scenario example(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return read_scenario(CROSSWAY_SOURCE_DIR "/examples/" + name + ".toml", overrides);
}

inline std::shared_ptr<Site> site_of(const Scenario& scenario) { return std::make_shared<Site>(lay_out(scenario)); }

template <class Key, class Value>
const Value& called(const Table<Key, Value>& table, const std::string& name) {
  const auto found = std::ranges::find(table, name, &Value::name);
  if (found == table.end()) throw std::out_of_range("the site has no " + name);
  return *found;
}

class Drive {
 public:
  using Watch = std::function<void()>;

  explicit Drive(const Scenario& scenario) : world(site_of(scenario), scenario.run) {}
  Drive(std::shared_ptr<const Site> site, const RunSettings& settings) : world(std::move(site), settings) {}

  World world;
  Audit audit;

  /// Runs until the world has finished or its time is `limit`, and calls `watch` after each step.
  void run_to(double limit, const Watch& watch = {}) {
    while (!world.finished() && world.time() < limit - 1e-6) {
      audit.step(world);
      if (watch) watch();
    }
  }

  /// Likewise, and gives each vehicle's trace by its name.
  Traces record_to(double limit) {
    Traces traces;
    run_to(limit, [&] {
      for (const Body& body : bodies()) {
        traces[world.name_of(body)].samples.push_back({body, world.time(), Audit::bumper_of(world, body)});
      }
    });
    return traces;
  }

  [[nodiscard]] const std::vector<Body>& bodies() const { return audit.frame().bodies; }
  [[nodiscard]] const Track& track(const std::string& name) const { return called(world.site().tracks, name); }

  /// How far a point lies before the end of a lane.
  [[nodiscard]] double before_line(const std::string& lane, Vec2 point) const {
    const Path& path = track(lane).path;
    return dot(path.points().back().xy() - point, path.direction_at(path.length()));
  }

  [[nodiscard]] ::testing::AssertionResult is_sound() const {
    if (audit.faults().empty()) return ::testing::AssertionSuccess();
    auto failure = ::testing::AssertionFailure() << audit.faults().size() << " faults";
    for (const std::string& fault : audit.faults() | std::views::take(4)) failure << "; " << fault;
    return failure;
  }

  /// It is sound, there were vehicles, and all of them have arrived.
  [[nodiscard]] ::testing::AssertionResult ended_well() const {
    const Totals& totals = world.totals();
    if (totals.arrived > 0 && totals.arrived == totals.requested && world.finished()) return is_sound();
    return ::testing::AssertionFailure()
           << std::format("at {:.0f} s, of {} requested, {} wait outside, {} are running and {} were removed. ",
                          world.time(), totals.requested, totals.waiting_to_enter, totals.running, totals.removed)
           << is_sound().message();
  }
};

}  // namespace crossway::testing
