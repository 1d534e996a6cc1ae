// Who may step on to the road, and what signals and traffic are told.

#include <algorithm>

#include "crowd/scene.hpp"

namespace crossway::crowd {
namespace {

/// From this near, a walker is let on.
constexpr float kKerbZone = 1;
constexpr float kNoticeSeconds = 2;
constexpr float kBackOnKerb = 0.002F;

bool is_crossing(const Walker& walker) {
  return walker.progress == Progress::LetOn || walker.progress == Progress::OnRoad;
}

/// At the kerb, nearly there, or moving up from the queue that stood back from it. Drivers do not stop for one who
/// cannot cross.
bool is_waiting(const Scene& scene, const Walker& walker) {
  const bool moves_up = walker.waited > 0 && !walker.standing && !is_halted(walker);
  return walker.bound && !is_crossing(walker) && !is_stopped_by_car(walker) &&
         (walker.progress == Progress::Before || moves_up ||
          distance_to_kerb(scene, walker) < kNoticeSeconds * walker.pace);
}

CrossingUse& use_of(Scene& scene, CrossingId crossing) {
  CrossingUse& use = (*scene.crossings)[crossing];
  if (use.crossers.empty() && use.waiting == 0) scene.reported.push_back(crossing);
  return use;
}

CrossingUse::Crosser crosser_of(const Scene& scene, const Walker& walker) {
  const Way& way = scene.way_of(walker);
  const float x = way.local(walker.at).x;
  const double middle = walker.leg.backward ? way.length - x : x;
  const bool backward = walker.leg.backward != (walker.heed == Heed::Retreats);
  return {.body = {middle - kRadius, middle + kRadius}, .speed = backward ? -walker.pace : walker.pace};
}

}  // namespace

bool is_held_by_signal(const Scene& scene, CrossingId crossing) {
  const Aspect aspect = scene.signals->aspect(scene.site->crossings[crossing]);
  return aspect != Aspect::Green && aspect != Aspect::Permitted && aspect != Aspect::Dark && aspect != Aspect::Flashing;
}

bool may_cross(const Scene& scene, CrossingId crossing) {
  return (*scene.crossings)[crossing].open && !is_held_by_signal(scene, crossing);
}

float distance_to_kerb(const Scene& scene, const Walker& walker) {
  const Way& way = scene.way_of(walker);
  const Way& crossing = scene.ground[walker.bound];
  const float x = way.local(walker.at).x;
  if (walker.bound == walker.leg) return crossing.kerbs.near - x;
  return std::max(0.0F, way.length - x) + walker.to_bound + crossing.kerbs.near;
}

void heed_kerb(const Scene& scene, Walker& walker) {
  if (walker.progress != Progress::Before && walker.progress != Progress::LetOn) return;
  // Where another crossing's road lies over the landing, its edge is as near as one can get.
  const bool hemmed_in =
      scene.way_of(walker).clutter != Way::kClear && (is_halted(walker) || walker.progress == Progress::LetOn);
  const bool let_on = !walker.standing && !walker.aside && (hemmed_in || distance_to_kerb(scene, walker) < kKerbZone) &&
                      may_cross(scene, scene.way_of(walker).crossing) && walker.heed == Heed::None &&
                      !is_car_coming(scene.cars, scene.way_of(walker));
  walker.progress = let_on ? Progress::LetOn : Progress::Before;
}

void note_progress(Scene& scene, Walker& walker) {
  if (!is_crossing(walker)) return;
  const Way& way = scene.way_of(walker);
  const float x = way.local(walker.at).x;
  if (x > way.kerbs.near && walker.progress == Progress::LetOn) {
    walker.progress = Progress::OnRoad;
    walker.stalled = 0;
  }
  if (walker.progress == Progress::OnRoad && walker.heed != Heed::None && x < way.kerbs.near - kBackOnKerb) {
    walker.progress = Progress::Before;
    walker.milestone = x + 1;
  }
  if (x < way.kerbs.far) return;
  WalkerTotals& totals = scene.people->totals;
  ++totals.crossings;
  totals.wait_seconds += walker.waited * scene.step;
  scene.crossed.push_back({.crossing = way.crossing, .wait = walker.waited * scene.step});
  walker.waited = 0;
  walker.progress = Progress::Past;
  look_ahead(scene, walker);
}

void wait_at_kerbs(Scene& scene, Signals& signals) {
  double& longest = scene.people->totals.longest_wait;
  for (Walker& walker : scene.people->walkers) {
    if (walker.stroll > 0 || !walker.bound) continue;
    if (walker.progress == Progress::OnRoad || walker.heed == Heed::Blocked) continue;
    const bool halted = walker.standing || (walker.progress == Progress::Before && is_halted(walker));
    if (halted || walker.waited > 0) longest = std::max(longest, ++walker.waited * scene.step);
    const CrossingId id = scene.ground[walker.bound].crossing;
    if (walker.progress == Progress::Before && is_held_by_signal(scene, id))
      signals.press_button(scene.site->crossings[id].signal, scene.site->crossings[id].signal_group);
  }
}

void report_crossings(Scene& scene) {
  for (const CrossingId id : scene.reported) {
    CrossingUse& use = (*scene.crossings)[id];
    use.crossers.clear();
    use.waiting = 0;
    use.longest_wait = 0;
  }
  scene.reported.clear();
  for (const Walker& walker : scene.people->walkers) {
    if (walker.stroll > 0 || !walker.bound) continue;
    const CrossingId id = scene.ground[walker.bound].crossing;
    if (is_crossing(walker)) {
      use_of(scene, id).crossers.push_back(crosser_of(scene, walker));
    } else if (!is_held_by_signal(scene, id) && is_waiting(scene, walker)) {
      CrossingUse& use = use_of(scene, id);
      ++use.waiting;
      use.longest_wait = std::max(use.longest_wait, walker.waited * scene.step);
    }
  }
}

}  // namespace crossway::crowd
