#include "traffic/feed.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <map>

#include "site/counterparts.hpp"
#include "site/routing.hpp"
#include "traffic/demand.hpp"

namespace crossway::traffic {
namespace {

// A flow that asks for nothing just now still tells what is usual, if no other does.
constexpr double kLeastRate = 1e-9;

template <class Key>
using Weights = std::map<Key, double>;

template <class Key>
Key draw(const Weights<Key>& weights, Random& random) {
  Key chosen;
  double total = 0;
  for (const auto& [key, weight] : weights) {
    total += weight;
    if (random.uniform() * total < weight) chosen = key;
  }
  return chosen;
}

/// What the flows send along a link, in vehicles a second.
struct Usual {
  Weights<TypeId> types;
  Weights<LinkId> turns;
};

void add_turning_shares(const Site& site, LinkId link, double weight, Weights<LinkId>& turns) {
  for (const TurningShare& turn : site.turning_shares[link]) {
    if (turn.share > 0) turns[turn.to] += weight * turn.share;
  }
}

void add_journey(const Site& site, const Journey& journey, LinkId link, double weight, Usual& usual) {
  const auto at = std::ranges::find(journey.route, link);
  if (at == journey.route.end() || weight <= 0 || is_rider(site.types[journey.type].kind)) return;
  usual.types[journey.type] += weight;
  const auto next = std::find_if(at + 1, journey.route.end(), [&](LinkId id) { return !site.links[id].in_roundabout; });
  if (next != journey.route.end()) {
    usual.turns[*next] += weight;
  } else if (journey.follows_turning_shares) {
    add_turning_shares(site, link, weight, usual.turns);
  }
}

Usual usual_on(const Traffic& traffic, LinkId link) {
  Usual usual;
  for (const Flow& flow : traffic.site->flows) {
    if (flow.periods.empty() || !flow.stops.empty()) continue;
    const std::size_t due = std::min<std::size_t>(period_due(flow.periods, traffic.now()), flow.periods.size() - 1);
    const double rate = std::max(kLeastRate, flow.periods[due].per_second);
    for (const Journey& journey : flow.journeys) add_journey(*traffic.site, journey, link, rate * journey.share, usual);
  }
  return usual;
}

/// The types and turns among which a command's vehicles are drawn.
class Choices {
 public:
  Choices(const Traffic& traffic, const RequestVehicles& command) : site_(traffic.site), command_(command) {
    if (!command.type || !command.to) usual_ = usual_on(traffic, command.from);
    if (command.to) {
      offer({{command.to, 1}});
      return;
    }
    Weights<LinkId> shares;
    add_turning_shares(*site_, command.from, 1, shares);
    const Weights<LinkId> any = exits();
    offer(usual_.turns);
    if (turns_.empty()) offer(shares);
    if (turns_.empty()) offer(any);
    if (any.empty()) offer({{LinkId(), 1}});
  }

  [[nodiscard]] bool empty() const { return turns_.empty(); }

  [[nodiscard]] Call draw_call(Random random) const {
    const LinkId to = draw(turns_, random);
    return {.from = command_.from, .to = to, .lane = command_.lane, .type = draw(types_.at(to), random)};
  }

 private:
  /// Of the command's lane, if it names one.
  [[nodiscard]] Weights<LinkId> exits(bool of_any_lane = false) const {
    Weights<LinkId> links;
    for (const TrackId lane : site_->links[command_.from].lanes) {
      if (!of_any_lane && command_.lane && lane != command_.lane) continue;
      for (const TrackId exit : site_->tracks[lane].exits) links[site_->tracks[site_->tracks[exit].to].link] = 1;
    }
    return links;
  }

  [[nodiscard]] bool can_drive(TypeId type, LinkId to) const {
    return (!command_.lane || permits(*site_, command_.lane, site_->types[type].vehicle_class)) &&
           !route_of(*site_, {.from = command_.from, .to = to, .type = type}).empty();
  }

  [[nodiscard]] Weights<TypeId> types_for(LinkId to) const {
    Weights<TypeId> types = command_.type ? Weights<TypeId>{{command_.type, 1}} : usual_.types;
    std::erase_if(types, [&](const auto& each) { return !can_drive(each.first, to); });
    if (!types.empty() || command_.type) return types;
    // A car if there is one, and a rider only where nothing else goes.
    std::vector<TypeId> all = site_->types.ids() | std::ranges::to<std::vector>();
    std::ranges::stable_sort(all, {}, [&](TypeId id) {
      return std::pair(site_->types[id].kind != Kind::Car, is_rider(site_->types[id].kind));
    });
    const auto first = std::ranges::find_if(all, [&](TypeId id) { return can_drive(id, to); });
    if (first != all.end()) types[*first] = 1;
    return types;
  }

  void offer(const Weights<LinkId>& turns) {
    const Weights<LinkId> own = exits();
    const Weights<LinkId> all = exits(true);
    for (const auto& [to, weight] : turns) {
      if (!command_.to && all.contains(to) && !own.contains(to)) continue;
      Weights<TypeId> types = types_for(to);
      if (types.empty()) continue;
      turns_[to] = weight;
      types_[to] = std::move(types);
    }
  }

  const Site* site_;
  RequestVehicles command_;
  Usual usual_;
  Weights<LinkId> turns_;
  std::map<LinkId, Weights<TypeId>> types_;  ///< For each turn.
};

std::string fault_in_figures(const Traffic& traffic, const RequestVehicles& command) {
  const Site& site = *traffic.site;
  if (command.count > kMostFedAtOnce) return std::format("one command may ask for {} vehicles at most", kMostFedAtOnce);
  const bool is_in_time = command.within >= 0 && command.within <= kLongestWithin;
  if (!is_in_time) return std::format("vehicles must be asked for within 0 to {} seconds", kLongestWithin);
  if (traffic.expected.size() + command.count > kMostExpected) {
    return std::format("no more than {} vehicles may be asked for ahead of their time", kMostExpected);
  }
  if (command.lane && site.tracks[command.lane].link != command.from) {
    return std::format("'{}' is not a lane of '{}'", site.tracks[command.lane].name, site.links[command.from].name);
  }
  return {};
}

std::string no_way(const Site& site, const RequestVehicles& command) {
  if (site.clearance.sizes.empty()) return "this site is laid out for no vehicles: give it a flow, whose rate may be 0";
  const std::string who = command.type ? std::format("type '{}'", site.types[command.type].name) : "any vehicle";
  const std::string where = command.to ? std::format(" to '{}'", site.links[command.to].name) : "";
  return std::format(
      "no way from '{}'{} is laid out for {}: if there is a road, give it such a flow, whose rate may be 0",
      site.links[command.from].name, where, who);
}

}  // namespace

std::string fault_in(const Traffic& traffic, const RequestVehicles& command) {
  if (std::string fault = fault_in_figures(traffic, command); !fault.empty()) return fault;
  return Choices(traffic, command).empty() ? no_way(*traffic.site, command) : "";
}

void expect_vehicles(Traffic& traffic, const RequestVehicles& command) {
  if (!fault_in_figures(traffic, command).empty()) return;
  const Choices choices(traffic, command);
  if (choices.empty()) return;
  std::vector<Request>& expected = traffic.expected;
  for (std::uint32_t i = 0; i < command.count; ++i) {
    Request request{.number = traffic.fed++};
    request.time = traffic.now() + (command.within * random_for(traffic, request, Purpose::Interval).uniform());
    request.call = choices.draw_call(random_for(traffic, request, Purpose::Journey));
    expected.push_back(request);
  }
  const auto order = [](const Request& request) { return std::pair(request.time, request.number); };
  const auto added = expected.end() - command.count;
  std::ranges::sort(added, expected.end(), std::greater(), order);
  std::ranges::inplace_merge(expected, added, std::greater(), order);
}

}  // namespace crossway::traffic
