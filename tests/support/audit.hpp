#pragma once

// Checks a run from the outside, on the bodies and lights that frames show.

#include <algorithm>
#include <cmath>
#include <format>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/box.hpp"
#include "support/walker_audit.hpp"
#include "world/world.hpp"

namespace crossway::testing {

class Audit {
 public:
  /// Steps the world and checks what happened.
  void step(World& world) {
    std::swap(frame_, before_);
    world.step();
    world.capture(frame_);
    check_overlaps(world);
    check_walkers(world);
    std::unordered_map<std::uint32_t, const Body*> earlier;

    for (const Body& body : before_.bodies) earlier[body.serial] = &body;
    for (const Body& body : frame_.bodies) {
      const auto found = earlier.find(body.serial);
      if (found == earlier.end()) continue;
      check_motion(world, *found->second, body);
      check_lights(world, *found->second, body);
    }
    for (const Events::Removed& removed : world.events().removed) {
      report(world, removed.vehicle, "was removed on " + world.site().tracks[removed.track].name);
    }
  }

  void run(World& world, double seconds) {
    for (const double end = world.time() + seconds - 1e-6; world.time() < end;) step(world);
  }

  [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }
  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] int stop_lines_crossed() const { return stop_lines_crossed_; }

  static Box box_of(const World& world, const Body& body) {
    const VehicleType& type = world.site().types[body.type];
    return {
        .centre = body.centre.xy(), .axis = body.facing, .half_length = type.length / 2, .half_width = type.width / 2};
  }
  static Vec2 bumper_of(const World& world, const Body& body) {
    return body.centre.xy() + body.facing * (world.site().types[body.type].length / 2);
  }

 private:
  void report(const World& world, const std::string& who, const std::string& what) {
    if (reported_.insert(who + what.substr(0, 5)).second)
      faults_.push_back(std::format("{:.2f} s: {} {}", world.time(), who, what));
  }

  void check_overlaps(const World& world) {
    std::vector<Body>& bodies = frame_.bodies;
    std::ranges::sort(bodies, {}, [](const Body& body) { return body.centre.x; });
    for (auto a = bodies.begin(); a != bodies.end(); ++a) {
      for (auto b = a + 1; b != bodies.end() && b->centre.x - a->centre.x < 25; ++b) {
        if (std::abs(a->centre.z - b->centre.z) > 2.5 || std::abs(a->centre.y - b->centre.y) > 25) continue;
        if (overlap_depth(box_of(world, *a), box_of(world, *b)) <= 0) continue;
        report(world, world.name_of(*a) + " + " + world.name_of(*b),
               std::format("overlap at {:.1f}, {:.1f}", a->centre.x, a->centre.y));
      }
    }
  }

  void check_walkers(const World& world) {
    const auto tell = [&](const std::string& who, const std::string& what) { report(world, who, what); };
    check_walkers_apart(
        world, frame_.walkers, frame_.bodies, [&](const Body& body) { return box_of(world, body); }, tell);
    check_walkers_motion(world, before_.walkers, frame_.walkers, tell);
  }

  void check_motion(const World& world, const Body& was, const Body& is) {
    const double step = world.settings().step;
    const double length = world.site().types[is.type].length;
    const Vec2 shift = is.centre.xy() - was.centre.xy();
    const double moved = norm(shift);
    const double turned = std::abs(std::atan2(cross(was.facing, is.facing), dot(was.facing, is.facing)));
    const double sideways = std::abs(cross(unit(was.facing + is.facing), shift));
    const auto expect = [&](bool holds, const char* fault) {
      if (!holds)
        report(world, world.name_of(is), std::format("{} at {:.1f}, {:.1f}", fault, is.centre.x, is.centre.y));
    };
    expect(moved <= ((1.25 * std::max(was.speed, is.speed)) + 1) * step &&
               std::abs(is.centre.z - was.centre.z) <= moved + 0.1,
           "jumps");
    expect(sideways <= (0.5 * length * turned) + (0.2 * moved) + 0.02, "slides");
    expect(turned <= (moved / (0.2 * length)) + 0.02, "spins");
    expect(std::abs(is.speed - was.speed) <= 7.01 * step, "jolts");
  }

  /// A bumper that passes the end of a lane whose exits all showed red throughout the step.
  void check_lights(const World& world, const Body& was, const Body& is) {
    const Site& site = world.site();
    if (signalled_lanes_.empty()) {
      for (const Track& track : site.tracks) {
        if (track.signal && !std::ranges::contains(signalled_lanes_, track.from))
          signalled_lanes_.push_back(track.from);
      }
    }
    for (const TrackId id : signalled_lanes_) {
      const Track& lane = site.tracks[id];
      const Vec3 line = lane.path.points().back();
      const Vec2 from = bumper_of(world, was) - line.xy();
      if (std::abs(from.x) > 40 || std::abs(from.y) > 40 || std::abs(line.z - was.centre.z) > 2.5) continue;
      const Vec2 along = lane.path.direction_at(lane.length());
      const bool crosses = dot(from, along) < 0.3 && dot(bumper_of(world, is) - line.xy(), along) >= 0.3 &&
                           std::abs(cross(along, from)) < 1 && dot(along, was.facing) > 0.97;
      if (!crosses) continue;
      ++stop_lines_crossed_;
      const auto is_red = [&](TrackId exit) {
        const Track& movement = site.tracks[exit];
        return movement.signal && before_.aspects[movement.signal][movement.signal_group] == Aspect::Red;
      };
      if (dot(from, along) < 0 && std::ranges::all_of(lane.exits, is_red))
        report(world, world.name_of(is), "runs the red light of " + lane.name);
    }
    for (const Events::Crossed& crossed : world.events().crossed) {
      if (crossed.on_red && crossed.serial == is.serial)
        report(world, world.name_of(is), "runs the red light of " + site.tracks[crossed.movement].name);
    }
  }

  Frame frame_;
  Frame before_;
  std::vector<TrackId> signalled_lanes_;
  int stop_lines_crossed_ = 0;
  std::set<std::string> reported_;
  std::vector<std::string> faults_;
};

}  // namespace crossway::testing
