#include "crowd/crowd.hpp"

#include <algorithm>
#include <cmath>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

constexpr double kLongestSubStep = 0.17;
constexpr double kBeat = 0.3;
constexpr std::uint64_t kBeatsBetweenSorts = 32;
constexpr float kOneStep = 0.25F;

/// Neighbours on the ground become neighbours in memory.
void sort_walkers(Scene& scene) {
  std::vector<Walker>& walkers = scene.people->walkers;
  scene.grid.fill(walkers);
  for (const Grid::Entry& entry : scene.grid.entries()) scene.sorted.push_back(std::move(walkers[entry.walker]));
  walkers.swap(scene.sorted);
  scene.sorted.clear();
}

struct Footing {
  std::uint32_t serial = 0;
  Point at;
  float z = 0;
};

/// Everyone's, by serial, since steps may be one pace away. None while all are on one level.
std::vector<Footing> climbers_of(const Scene& scene) {
  const std::vector<Walker>& walkers = scene.people->walkers;
  std::vector<Footing> climbers;
  if (std::ranges::all_of(walkers, [&](const Walker& walker) { return walker.z == walkers.front().z; }))
    return climbers;
  climbers.reserve(walkers.size());
  for (const Walker& walker : walkers) climbers.push_back({.serial = walker.serial, .at = walker.at, .z = walker.z});
  std::ranges::sort(climbers, {}, &Footing::serial);
  return climbers;
}

/// One who turns back on steps within a tick ends it near where they began, and must not seem to leap on the spot.
void limit_climbs(Scene& scene, const std::vector<Footing>& climbers) {
  if (climbers.empty()) return;
  for (std::uint32_t i = 0; i < scene.people->walkers.size(); ++i) {
    const Walker& walker = scene.people->walkers[i];
    const auto before = std::ranges::lower_bound(climbers, walker.serial, {}, &Footing::serial);
    if (before == climbers.end() || before->serial != walker.serial) continue;
    const float most = norm(walker.at - before->at) + kOneStep;
    if (std::abs(walker.z - before->z) > most)
      change_height(scene, i, std::clamp(walker.z, before->z - most, before->z + most));
  }
}

void decide(Scene& scene, std::uint64_t beat) {
  if (beat % kBeatsBetweenSorts == 1) sort_walkers(scene);
  if (scene.obstructions.update(*scene.site, scene.ground, scene.cars)) scene.turns.resize(scene.obstructions.mouths());
  follow_journeys(scene);
  admit_walkers(scene);
  steer_walkers(scene);
}

}  // namespace

Scene::Scene(const Site& the_site, const RunSettings& settings, People& the_people)
    : site(&the_site),
      people(&the_people),
      seed(settings.seed),
      step(settings.step),
      sub_steps(static_cast<std::uint32_t>(std::ceil(step / kLongestSubStep))),
      sub_step(static_cast<float>(step / sub_steps)),
      beat_length(static_cast<std::uint32_t>(std::lround(kBeat / sub_step))),
      beat(sub_step * beat_length),
      ground(the_site),
      router(the_site, ground),
      tallies(ground.legs()),
      turns(ground.mouths()) {
  people->groups.resize(site->walker_groups.size());
  plan_demand(*this);
}

Crowd::Crowd(const Site& site, const RunSettings& settings)
    : people_(std::make_unique<People>()), scene_(std::make_unique<Scene>(site, settings, *people_)) {}
Crowd::~Crowd() = default;

void Crowd::step(Signals& signals, CrossingUses& crossings, double demand_scale, std::span<const Intruder> intruders) {
  scene_->crossed.clear();
  Scene& scene = *scene_;
  if (scene.site->walker_groups.empty()) return;
  scene.signals = &signals;
  scene.crossings = &crossings;
  scene.demand_scale = demand_scale;
  see_cars(scene.ground, intruders, scene.step, scene.cars);
  const std::uint64_t first = people_->tick++ * scene.sub_steps;
  request_walkers(scene);
  const std::vector<Footing> climbers = climbers_of(scene);
  for (std::uint64_t sub_step = first; sub_step < first + scene.sub_steps; ++sub_step) {
    if (sub_step % scene.beat_length == 0) decide(scene, sub_step / scene.beat_length);
    move_walkers(scene, sub_step == first);
  }
  limit_climbs(scene, climbers);
  if (scene.site->crossings.empty()) return;
  wait_at_kerbs(scene, signals);
  report_crossings(scene);
}

void Crowd::restored(const Signals& signals, CrossingUses& crossings) {
  Scene& scene = *scene_;
  if (scene.site->walker_groups.empty()) return;
  scene.signals = &signals;
  scene.crossings = &crossings;
  scene.grid.fill(people_->walkers);
  find_contacts(scene);
  report_crossings(scene);
}

void Crowd::put(WalkerGroupId group, WalkwayId walkway, bool backward, double along, double offset) {
  put_wanderer(*scene_, group, {walkway, backward}, {static_cast<float>(along), static_cast<float>(offset)});
  ++people_->totals.requested;
}

void Crowd::capture(std::vector<Figure>& figures) const {
  figures.clear();
  for (const Walker& walker : people_->walkers) {
    figures.push_back({.serial = walker.serial,
                       .group = walker.group,
                       .number = walker.number,
                       .centre = at_height(scene_->ground.on_site(walker.at), walker.z),
                       .facing = unit(Vec2{walker.facing.x, walker.facing.y}),
                       .speed = walker.travelled / scene_->step,
                       .waiting = walker.standing && walker.stay <= 0 && walker.travelled == 0});
  }
}

const WalkerTotals& Crowd::totals() const { return people_->totals; }

std::span<const Crossed> Crowd::crossed() const { return scene_->crossed; }

bool Crowd::is_over() const { return people_->walkers.empty() && people_->outside.empty() && is_demand_over(*scene_); }

std::string name_of(const Site& site, const Figure& figure) {
  const WalkerGroup& group = site.walker_groups[figure.group];
  const bool single =
      figure.number == 0 && !group.periods.empty() && group.periods.front().spacing == Period::Spacing::Single;
  return single ? group.name : group.name + "." + std::to_string(figure.number);
}

}  // namespace crossway::crowd
