#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "scenario/scenario.hpp"

namespace crossway {

/// Grows a small, bent grid. Its first column and all its rows are two-way, so that every place is within reach.
class NetworkGrower {
 public:
  explicit NetworkGrower(std::uint64_t seed) : random_(seed), columns_(1 + below(3)), rows_(1 + below(2)) {}
  NetworkGrower(std::uint64_t seed, std::size_t columns, std::size_t rows)
      : random_(seed), columns_(columns), rows_(rows) {}

  Scenario grow() {
    scenario_.name = "random";
    scenario_.driving_side = chance(0.5) ? DrivingSide::Right : DrivingSide::Left;
    for (std::size_t i = 0; i < columns_ * rows_; ++i) add_junction(i);
    for (std::size_t i = 0; i < columns_ * rows_; ++i) {
      add_inner_roads(i);
      add_outer_roads(i);
    }
    return std::move(scenario_);
  }

 private:
  static constexpr double kSpacing = 170;

  bool chance(double probability) { return random_.uniform() < probability; }
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.bits() % count); }
  Vec3 jitter(double reach) {
    return {.x = random_.between(-reach, reach), .y = random_.between(-reach, reach), .z = random_.between(0, 2)};
  }
  [[nodiscard]] bool is_roundabout(std::size_t junction) const {
    return scenario_.junctions[junction].control == scenario::Control::Roundabout;
  }

  void add_junction(std::size_t i) {
    const std::size_t row = i / columns_;
    const Vec3 place{.x = static_cast<double>(i % columns_), .y = static_cast<double>(row)};
    scenario_.junctions.push_back({.id = "J" + std::to_string(i),
                                   .position = (place * kSpacing) + jitter(15),
                                   .control = static_cast<scenario::Control>(below(7)),
                                   .corner_radius = random_.between(4, 10),
                                   .crosswalk_width = chance(0.5) ? random_.between(3, 5) : 0,
                                   .roundabout_radius = random_.between(22, 28),
                                   .roundabout_lanes = chance(0.3) ? 2 : 1,
                                   .u_turns = chance(0.15)});
  }

  std::vector<scenario::Lane> lanes(double width) {
    std::vector<scenario::Lane> result(1 + below(2), {.width = width});
    if (chance(0.25)) {
      const scenario::Lane bay{.width = width, .bay_length = random_.between(20, 45)};
      result.insert(chance(0.7) ? result.end() : result.begin(), bay);
    }
    return result;
  }

  void add_road(std::size_t from, std::size_t to, bool two_way) {
    const double width = random_.between(3.2, 3.7);
    scenario::Road road{.id = "R" + std::to_string(scenario_.roads.size()),
                        .from = scenario_.junctions[from].id,
                        .to = scenario_.junctions[to].id,
                        .lanes = lanes(width),
                        .speed_limit = random_.between(8, 17),
                        .pavement_width = chance(0.7) ? 2.0 : 0.0,
                        .median_width = chance(0.2) ? random_.between(1, 3) : 0,
                        .priority = static_cast<int>(below(2))};
    if (two_way) road.back_lanes = lanes(width);
    if (chance(0.4))
      road.via = {mix(scenario_.junctions[from].position, scenario_.junctions[to].position, 0.5) + jitter(5)};
    scenario_.roads.push_back(std::move(road));
  }

  void add_inner_roads(std::size_t i) {
    const bool has_east = (i % columns_) + 1 < columns_;
    const bool has_north = (i / columns_) + 1 < rows_;
    const bool in_first_column = i % columns_ == 0;
    if (has_east) add_road(i, i + 1, true);
    if (has_north && (in_first_column || chance(0.8))) add_road(i, i + columns_, in_first_column || chance(0.6));
    const std::size_t diagonal = i + columns_ + 1;
    if (has_east && has_north && !is_roundabout(i) && !is_roundabout(diagonal) && chance(0.5)) {
      add_road(i, diagonal, chance(0.6));
    }
  }

  void add_outer_road(std::size_t from, Vec3 direction) {
    const std::size_t end = scenario_.junctions.size();
    const Vec3 position = scenario_.junctions[from].position + (direction * random_.between(100, 140)) + jitter(15);
    scenario_.junctions.push_back({.id = "E" + std::to_string(end), .position = position});
    add_road(end, from, true);
  }

  void add_outer_roads(std::size_t i) {
    if (i % columns_ == 0) add_outer_road(i, {.x = -1});
    if ((i % columns_) + 1 == columns_) add_outer_road(i, {.x = 1});
    if (i < columns_ && chance(0.7)) add_outer_road(i, {.y = -1});
    if ((i / columns_) + 1 == rows_ && chance(0.7)) add_outer_road(i, {.y = 1});
  }

  Random random_;
  std::size_t columns_;
  std::size_t rows_;
  Scenario scenario_;
};

/// Roads and junctions only: one to six junctions "J0"... of two to six arms and any control, with bays, bends, slopes,
/// one-way roads and either driving side. At least two roads lead in from edges of the site, which are called "E...".
/// Each edge can be reached from every other.
inline Scenario random_network(std::uint64_t seed) { return NetworkGrower(seed).grow(); }

}  // namespace crossway
