#include "report/observer.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "measure/queue_gauge.hpp"
#include "world/state.hpp"

namespace crossway::report {
namespace {

constexpr double kRounding = 1e-6;
constexpr std::size_t kMostQueuePoints = 800;

/// The lights of a free turn between its greens are no green.
bool is_green(Aspect aspect, const SignalGroup* group) {
  return aspect == Aspect::Green || (aspect == Aspect::Permitted && (group == nullptr || group->idle != aspect));
}

void note_change(GroupTimes& times, const SignalGroup* group, Aspect before, Aspect after, double now) {
  if (is_green(after, group) && !is_green(before, group)) {
    if (times.green_since) times.cycle.add(now - *times.green_since);
    times.green_since = now;
  }
  if (is_green(before, group) && !is_green(after, group) && times.green_since)
    times.green.add(now - *times.green_since);
  if (after == Aspect::Yellow) times.yellow_since = now;
  if (before == Aspect::Yellow && times.yellow_since) times.yellow.add(now - *times.yellow_since);
}

/// Whether it will leave the course by the next stop line.
bool turns_off(const Course& course, std::size_t link, const traffic::Vehicle& vehicle) {
  const auto line = std::ranges::lower_bound(course.lines, link, {}, &Course::StopLine::link);
  if (line == course.lines.end()) return false;
  const std::size_t beyond = vehicle.leg().route_index + (line->link + 1 - link);
  return beyond >= vehicle.route.size() || vehicle.route[beyond] != course.links[line->link + 1];
}

Vec2 higher(Vec2 a, Vec2 b) { return b.y > a.y ? b : a; }

}  // namespace

void Durations::add(double seconds) {
  ++count;
  total += seconds;
  least = std::min(least, seconds);
  most = std::max(most, seconds);
}

Observer::Observer(const World& world, const ResultsMeter& meter)
    : meter_(&meter), focus_(choose_focus(world, meter.places())) {
  const auto watch = [&](SignalId signal) {
    if (signal) times_[signal].resize(world.state().signals.aspects(signal).size());
  };
  for (const IntersectionId junction : focus_.junctions) watch(places().intersections.all[junction].signal);
  for (const Course& course : focus_.courses) {
    for (const Course::StopLine& line : course.lines) watch(line.signal);
    if (!course.is_corridor) queues_.try_emplace(course.lines.front().approach);
  }
  if (meter.is_counting()) open_window(world);
}

void Observer::open_window(const World& world) {
  if (std::exchange(is_watching_, true) && (!best_ || open_.sightings > best_->sightings)) best_ = std::move(open_);
  open_ = {.time = {world.time(), world.time()}};
  open_.traces.resize(focus_.courses.size());
  for (const SignalId signal : times_ | std::views::keys) {
    open_.lights[signal].push_back({world.time(), world.state().signals.aspects(signal)});
  }
  watch_vehicles(world);
}

void Observer::watch_lights(const World& world) {
  for (auto& [signal, changes] : open_.lights) {
    const std::vector<Aspect>& aspects = world.state().signals.aspects(signal);
    const std::vector<Aspect>& before = changes.back().aspects;
    if (aspects == before) continue;
    const std::vector<SignalGroup>& groups = world.site().signals[signal].groups;
    for (std::size_t i = 0; i < aspects.size(); ++i) {
      if (aspects[i] == before[i]) continue;
      note_change(times_[signal][i], i < groups.size() ? &groups[i] : nullptr, before[i], aspects[i], world.time());
    }
    changes.push_back({world.time(), aspects});
  }
}

void Observer::watch_vehicles(const World& world) {
  next_sighting_ = world.time() + 1 - kRounding;
  const traffic::Traffic& traffic = world.state().traffic;
  const auto time = static_cast<float>(world.time() - open_.time.from);
  for (const auto& [course, traces] : std::views::zip(focus_.courses, open_.traces)) {
    for (const Course::Piece& piece : course.pieces) {
      for (const traffic::Slot& slot : traffic.tracks[piece.track].slots) {
        const traffic::Vehicle& vehicle = traffic[slot.vehicle];
        const double at = piece.start + (slot.position * piece.scale) + slot.nose;
        // A little more than is shown, so that lines reach the edges.
        if (slot.ghost || at < course.shown.from - 40 || at > course.shown.to + 40) continue;
        if (vehicle.duty == traffic::Duty::Guide || is_rider(world.site().types[vehicle.type].kind)) continue;
        traces[slot.vehicle.serial].push_back({time, static_cast<float>(at), turns_off(course, piece.link, vehicle)});
        ++open_.sightings;
      }
    }
  }
}

void Observer::watch_queues(double now, const QueueGauge& gauge) {
  const bool starts_point = queue_samples_++ % samples_per_point_ == 0;
  if (starts_point && !queues_.empty() && queues_.begin()->second.size() == kMostQueuePoints) {
    samples_per_point_ *= 2;
    for (std::vector<Vec2>& points : queues_ | std::views::values) {
      for (std::size_t i = 0; i < kMostQueuePoints / 2; ++i) points[i] = higher(points[2 * i], points[(2 * i) + 1]);
      points.resize(kMostQueuePoints / 2);
    }
  }
  for (auto& [approach, points] : queues_) {
    const Vec2 point{now, gauge.at(approach)};
    if (starts_point) points.push_back(point);
    points.back() = higher(points.back(), point);
  }
}

void Observer::record(const World& world) {
  if (!meter_->is_counting()) return;
  if (!is_watching_) {
    open_window(world);
    return;
  }
  open_.time.to = world.time();
  watch_lights(world);
  if (const QueueGauge* const gauge = meter_->fresh_queues()) watch_queues(world.time(), *gauge);
  if (world.time() >= next_sighting_) watch_vehicles(world);
  if (open_.time.to - open_.time.from >= kWindowSeconds - kRounding) open_window(world);
}

}  // namespace crossway::report
