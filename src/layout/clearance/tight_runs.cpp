#include "layout/clearance/tight_runs.hpp"

#include <algorithm>
#include <unordered_set>

#include "core/random.hpp"
#include "site/lane_changes.hpp"
#include "site/routing.hpp"

namespace crossway::layout {
namespace {

constexpr double kEasyChange = 4.5;
constexpr std::size_t kLongestWander = 6;

class RunFinder {
 public:
  explicit RunFinder(const Site& site) : site_(&site) {
    for (const TypeId type : site.types.ids()) {
      const auto is_alike = [&](TypeId other) {
        return site.clearance.size_of[other] == site.clearance.size_of[type] &&
               site.types[other].vehicle_class == site.types[type].vehicle_class;
      };
      const auto ids = site.types.ids();
      first_alike_.add(*std::ranges::find_if(ids, is_alike));
    }
    tight_.resize(site.types.size());
  }

  std::set<TightRun> find() && {
    std::set<std::pair<TypeId, LinkId>> wandering;
    for (const Flow& flow : site_->flows) {
      const Journey* last = nullptr;
      for (const Journey& journey : flow.journeys) {
        const TypeId type = first_alike_[journey.type];
        const bool repeats = last != nullptr && first_alike_[last->type] == type && last->route == journey.route;
        last = &journey;
        if (!repeats && (!flow.stops.empty() || is_new_and_tight(type, journey.route)))
          split(flow, type, journey.route);
        if (journey.follows_turning_shares) reach(type, journey.route.back(), wandering);
      }
    }
    for (const auto& [type, link] : wandering) wander(type, start(type, {.link = link}));
    return std::move(runs_);
  }

 private:
  [[nodiscard]] TightRun start(TypeId type, TightRun::Link link) const {
    return {.size = site_->clearance.size_of[type], .vehicle_class = site_->types[type].vehicle_class, .links = {link}};
  }

  [[nodiscard]] bool has_tight_change(TypeId type, LinkId link) const {
    const std::vector<TrackId>& lanes = site_->links[link].lanes;
    const auto usable = [&](int lane) { return permits(*site_, lanes[lane], site_->types[type].vehicle_class); };
    for (int from = 0; std::cmp_less(from, lanes.size()); ++from) {
      for (int to = 0; std::cmp_less(to, lanes.size()); ++to) {
        const double cost =
            change_cost(*site_, lanes, from, to, site_->clearance.size_of[type], {.to = kForever}, usable);
        if (usable(from) && usable(to) && cost > kEasyChange * std::abs(to - from)) return true;
      }
    }
    return false;
  }

  bool is_tight(TypeId type, TightRun::Link step) {
    if (tight_[type].empty()) tight_[type].resize(site_->links.size());
    std::optional<bool>& known = tight_[type][step.link.index];
    if (!known) known = has_tight_change(type, step.link);
    return *known || step.stop_lane >= 0;
  }

  /// Most routes have no tight link, or are those of an earlier vehicle.
  bool is_new_and_tight(TypeId type, const std::vector<LinkId>& route) {
    if (std::ranges::none_of(route, [&](LinkId link) { return is_tight(type, {.link = link}); })) return false;
    std::uint64_t hash = scramble(type.index);
    for (const LinkId link : route) hash = scramble(hash ^ link.index);
    return seen_.insert(hash).second;
  }

  void split(const Flow& flow, TypeId type, const std::vector<LinkId>& route) {
    TightRun run = start(type, {});
    run.links.clear();
    bool any_tight = false;
    for (const LinkId link : route) {
      TightRun::Link step{.link = link};
      const auto stop =
          std::ranges::find(flow.stops, link, [&](const Stop& each) { return site_->tracks[each.lane].link; });
      if (stop != flow.stops.end())
        step = {.link = link, .stop_lane = site_->tracks[stop->lane].index, .stop_position = stop->position};
      run.links.push_back(step);
      if (is_tight(type, step)) {
        any_tight = true;
        continue;
      }
      if (any_tight) runs_.insert(run);
      any_tight = false;
      run.links.assign(1, step);
    }
    if (any_tight) runs_.insert(run);
  }

  void reach(TypeId type, LinkId from, std::set<std::pair<TypeId, LinkId>>& found) const {
    for (std::vector<LinkId> open{from}; !open.empty();) {
      const LinkId link = open.back();
      open.pop_back();
      if (!found.emplace(type, link).second) continue;
      for (const TurningShare& turn : site_->turning_shares[link]) {
        if (turn.share > 0) open.push_back(turn.to);
      }
    }
  }

  void wander(TypeId type, const TightRun& run) {
    for (const TurningShare& turn : site_->turning_shares[run.links.back().link]) {
      if (turn.share <= 0) continue;
      TightRun longer = run;
      longer.links.push_back({.link = turn.to});
      if (is_tight(type, longer.links.back()) && longer.links.size() < kLongestWander) {
        wander(type, longer);
      } else if (longer.links.size() > 2 || is_tight(type, longer.links.front())) {
        runs_.insert(longer);
      }
    }
  }

  const Site* site_;
  Table<TypeId, std::vector<std::optional<bool>>> tight_;
  Table<TypeId, TypeId> first_alike_;  ///< Of the same size and class, which stands for it.
  std::unordered_set<std::uint64_t> seen_;
  std::set<TightRun> runs_;
};

}  // namespace

std::set<TightRun> find_tight_runs(const Site& site) { return RunFinder(site).find(); }

}  // namespace crossway::layout
