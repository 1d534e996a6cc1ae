// A flow for each counted movement and class.

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <ranges>
#include <utility>

#include "layout/demand/flow_names.hpp"
#include "layout/field/counts.hpp"
#include "layout/field/counts_routes.hpp"
#include "layout/field/own_demand.hpp"
#include "scenario/names.hpp"
#include "scenario/vehicle_types.hpp"

namespace crossway::layout {
namespace {

using Mix = std::map<TypeId, double>;

constexpr std::array<double, 4> kUsualShares{70, 15, 15, 0};  // In the order of `Turn`.
constexpr std::size_t kMostListed = 4;

bool counts_riders(const CountedStream& stream) { return is_rider(stream.what.kind.value_or(Kind::Car)); }
bool counts_motors(const CountedStream& stream) { return !stream.what.walkers && !counts_riders(stream); }

double total_of(const CountedStream& stream) {
  double total = 0;
  for (const Period& period : stream.periods)
    total += period.end < kForever ? period.per_second * (period.end - period.begin) : 0;
  return total;
}

TypeId type_in_site(Site& site, const VehicleType& type) {
  for (const TypeId id : site.types.ids()) {
    if (site.types[id].name == type.name) return id;
  }
  return site.types.add(type);
}

class FlowMaker {
 public:
  FlowMaker(Draft& draft, const CountedRoutes& routes, const CountedJunction& junction, Mix mix)
      : draft_(&draft), site_(&draft.site), routes_(&routes), junction_(&junction), mix_(std::move(mix)) {}

  /// Nothing for riders who have no way through.
  std::optional<Flow> make(const CountedStream& stream) {
    const Leg* leg = junction_->legs.approach(stream.what.bound);
    Flow flow{.periods = stream.periods};
    if (leg != nullptr) flow.journeys = journeys_of(stream, *leg);
    if (flow.journeys.empty()) {
      report(stream, leg);
      return std::nullopt;
    }
    double total = 0;
    for (const Journey& journey : flow.journeys) total += journey.share;
    for (Journey& journey : flow.journeys) journey.share /= total;
    flow.departure = routes_->departure_for(flow.journeys);
    return flow;
  }

 private:
  void report(const CountedStream& stream, const Leg* leg) const {
    const std::string name = compass_name(stream.what.bound, stream.what.turn);
    const std::string junction = "junction " + in_quotes(site_->junctions[junction_->legs.junction].name);
    if (counts_riders(stream)) {
      site_->warnings.push_back(
          std::format("{}: the riders of cell {} and its column are left out: {} has no {} that they may use",
                      scenario::describe_source(stream.source), stream.cell, junction, name));
      return;
    }
    const bool is_there = leg != nullptr && (!stream.what.turn || leg->exit(*stream.what.turn) != nullptr);
    const bool is_u_turn = leg != nullptr && stream.what.turn == Turn::Back;
    throw InputError(
        stream.source,
        std::format("cell {} counts traffic on {}, but {} {}", stream.cell, name, junction,
                    is_there ? "does not let such vehicles go that way" : "has no such movement"),
        std::format("{}, or correct the count. The junction has {}",
                    is_u_turn ? "give it u_turns = true" : "give it a lane for that, choose another with --junction",
                    list_turns(junction_->legs)));
  }

  /// The scenario's own type of that name, where that is of the kind.
  [[nodiscard]] VehicleType type_of(Kind kind) const {
    const std::vector<VehicleType>& own = draft_->scenario->vehicle_types;
    VehicleType type = scenario::built_in(kind);
    const auto found = std::ranges::find(own, type.name, &VehicleType::name);
    if (found != own.end() && found->kind == kind) return *found;
    if (found != own.end()) type.name.insert(0, "counted_");
    return type;
  }

  /// The vehicles that the scenario had here, as far as they are what was counted.
  [[nodiscard]] std::vector<Journey> journeys_to(const Leg& leg, const LegExit& exit, std::optional<Kind> kind) const {
    std::vector<Journey> journeys;
    double wanted = 0;
    double allowed = 0;
    for (const auto& [id, share] : mix_) {
      const VehicleType& type = site_->types[id];
      if (share <= 0 || (kind ? type.kind != *kind : is_rider(type.kind))) continue;
      wanted += share;
      std::vector<LinkId> route = routes_->through(leg, exit, type.vehicle_class);
      if (route.empty()) continue;
      allowed += share;
      journeys.push_back({.share = share, .type = id, .route = std::move(route)});
    }
    for (Journey& journey : journeys) journey.share /= allowed;
    if (allowed > wanted / 2) return journeys;
    VehicleType type = type_of(kind.value_or(Kind::Car));
    // A truck that was counted was there, whatever the signs say.
    if (!is_rider(type.kind) && routes_->through(leg, exit, type.vehicle_class).empty()) {
      type.name += "_as_car";
      type.vehicle_class = VehicleClass::Car;
    }
    std::vector<LinkId> route = routes_->through(leg, exit, type.vehicle_class);
    if (route.empty()) return {};
    return {{.type = type_in_site(*site_, type), .route = std::move(route)}};
  }

  /// Where only the approach was counted, its traffic turns as that which was counted by turn, or else as usual.
  [[nodiscard]] double share_of(const Leg& leg, const LegExit& exit) const {
    const Turn turn = exit.turn;
    double all = 0;
    double this_way = 0;
    for (const CountedStream& other : junction_->streams) {
      if (!other.what.turn || junction_->legs.approach(other.what.bound) != &leg) continue;
      all += total_of(other);
      if (other.what.turn == turn) this_way += total_of(other);
    }
    if (all > 0) return this_way;
    if (exit.links.size() > 1) return kUsualShares.at(std::to_underlying(turn));
    const std::vector<TurningShare>& own = site_->turning_shares[leg.link];
    const auto found = std::ranges::find(own, exit.links.front(), &TurningShare::to);
    return found != own.end() ? found->share : 0;
  }

  [[nodiscard]] std::vector<Journey> journeys_of(const CountedStream& stream, const Leg& leg) const {
    std::vector<Journey> all;
    std::optional<Turn> served;
    for (const LegExit& exit : leg.exits) {
      const double share = stream.what.turn ? 1 : share_of(leg, exit);
      if (exit.turn != stream.what.turn.value_or(exit.turn) || exit.turn == served || share <= 0) continue;
      for (Journey& journey : journeys_to(leg, exit, stream.what.kind)) {
        journey.share *= share;
        all.push_back(std::move(journey));
        served = exit.turn;
      }
    }
    return all;
  }

  Draft* draft_;
  Site* site_;
  const CountedRoutes* routes_;
  const CountedJunction* junction_;
  Mix mix_;
};

std::string listed(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names | std::views::take(kMostListed)) list += (list.empty() ? "" : ", ") + name;
  return names.size() > kMostListed ? std::format("{} and {} more", list, names.size() - kMostListed) : list;
}

/// The motor traffic's movements that no column is for, U-turns apart.
std::vector<std::string> uncounted_turns(const CountedJunction& junction) {
  std::vector<std::string> names;
  for (const Leg& leg : junction.legs.approaches) {
    for (const Turn turn : {Turn::Left, Turn::Straight, Turn::Right}) {
      const auto counts_it = [&](const CountedStream& stream) {
        return counts_motors(stream) && junction.legs.approach(stream.what.bound) == &leg &&
               stream.what.turn.value_or(turn) == turn;
      };
      if (leg.exit(turn) != nullptr && std::ranges::none_of(junction.streams, counts_it))
        names.push_back(compass_name(leg.bound, turn));
    }
  }
  return names;
}

Mix make_way(Site& site, const CountedRoutes& routes, const CountedJunction& junction) {
  const Replacing replacing{std::ranges::any_of(junction.streams, counts_motors),
                            std::ranges::any_of(junction.streams, counts_riders)};
  Replaced replaced = remove_trips_through(site, junction.legs, replacing);
  const auto warn = [&](const std::string& text) {
    site.warnings.push_back(std::format("{}: at junction {}, {}", junction.files.front(),
                                        in_quotes(site.junctions[junction.legs.junction].name), text));
  };
  if (!replaced.flows.empty()) warn("the counts replace the trips of the scenario's flows " + listed(replaced.flows));
  if (const auto names = uncounted_turns(junction); replacing.motors && !names.empty()) {
    warn("there is no traffic on what the file has no counts for: " + listed(names));
  }
  for (const Leg& leg : junction.legs.approaches) {
    if (!routes.is_shared(leg.link)) continue;
    warn(
        std::format("the {} traffic starts on road {}, where that of the junction before it ends, so that both keep to "
                    "their counts",
                    compass_name(leg.bound), in_quotes(site.links[leg.link].name)));
  }
  return std::move(replaced.mix);
}

}  // namespace

void add_counted_flows(Draft& draft, std::span<const CountedJunction> junctions) {
  if (junctions.empty()) return;
  Site& site = draft.site;
  const CountedRoutes routes(site, junctions);
  std::vector<Mix> mixes;
  mixes.reserve(junctions.size());
  for (const CountedJunction& junction : junctions) mixes.push_back(make_way(site, routes, junction));
  FlowNames names;
  for (const Flow& flow : site.flows)
    names.claim(flow.name, std::ranges::contains(flow.periods, Period::Spacing::Single, &Period::spacing));
  for (const auto& [junction, mix] : std::views::zip(junctions, mixes)) {
    FlowMaker maker(draft, routes, junction, mix);
    const std::string stem = junctions.size() > 1 ? "count-" + site.junctions[junction.legs.junction].name : "count";
    for (const CountedStream& stream : junction.streams) {
      std::optional<Flow> flow = stream.what.walkers || stream.periods.empty() ? std::nullopt : maker.make(stream);
      if (!flow) continue;
      std::string name = stem + "-" + compass_name(stream.what.bound, stream.what.turn);
      if (stream.what.kind) name.append("-").append(name_of(*stream.what.kind));
      flow->name = names.claim(name, false);
      site.flows.add(std::move(*flow));
    }
  }
}

}  // namespace crossway::layout
