#pragma once

#include <map>
#include <set>

#include "layout/memory.hpp"
#include "support/drive.hpp"
#include "world/carry.hpp"

namespace crossway::testing {

using Edit = std::vector<std::string>;

/// A run that is edited as it goes, under audit. It also checks that a name is never given to a second walker.
class Edited {
 public:
  explicit Edited(const Scenario& scenario) : drive_(start(scenario)) {}

  World& world() { return drive_->world; }
  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }

  Frame frame() {
    Frame frame;
    world().capture(frame);
    return frame;
  }

  void run(double seconds) {
    drive_->run_to(world().time() + seconds, [&] {
      for (const Figure& walker : drive_->audit.frame().walkers) {
        if (walkers_.try_emplace(world().name_of(walker), walker.serial).first->second != walker.serial)
          spawned_twice.insert(world().name_of(walker));
      }
    });
    faults_.append_range(drive_->audit.faults());
    check_totals();
  }

  void edit(const Scenario& scenario) {
    std::unique_ptr<Drive> next = start(scenario);
    carry_over(world(), next->world);
    drive_ = std::move(next);
    check_totals();
  }

  std::set<std::string> spawned_twice;

 private:
  std::unique_ptr<Drive> start(const Scenario& scenario) {
    return std::make_unique<Drive>(std::make_shared<const Site>(lay_out(scenario, memory_)), scenario.run);
  }

  void check_totals() {
    const Totals& cars = world().totals();
    const WalkerTotals& people = world().walker_totals();
    EXPECT_EQ(cars.requested, cars.waiting_to_enter + cars.running + cars.arrived + cars.removed);
    EXPECT_EQ(people.requested, people.waiting_to_enter + people.walking + people.arrived);
    EXPECT_EQ(cars.running, frame().bodies.size());
    EXPECT_EQ(people.walking, frame().walkers.size());
    std::uint64_t outside = 0;
    for (const Backlog& backlog : world().backlogs()) outside += backlog.vehicles;
    EXPECT_EQ(cars.waiting_to_enter, outside);
  }

  LayoutMemory memory_;
  std::unique_ptr<Drive> drive_;
  std::map<std::string, std::uint32_t> walkers_;
  std::vector<std::string> faults_;
};

}  // namespace crossway::testing
