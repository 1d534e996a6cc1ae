#include <algorithm>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "layout/demand/flow_names.hpp"
#include "layout/demand/places.hpp"
#include "layout/demand/router.hpp"
#include "layout/demand/turning.hpp"
#include "layout/demand/ways.hpp"
#include "layout/draft.hpp"
#include "scenario/garage.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

bool is_single(const Period& period) { return period.spacing == Period::Spacing::Single; }

std::vector<Period> periods_of(const scenario::Flow& flow) {
  std::vector<Period> periods = flow.periods;
  if (periods.size() < 2) return periods;
  std::ranges::stable_sort(periods, {}, &Period::begin);
  const auto overlap = [](const Period& a, const Period& b) { return is_single(a) || is_single(b) || a.end > b.begin; };
  if (std::ranges::adjacent_find(periods, overlap) == periods.end()) return periods;
  throw InputError(flow.source, "the periods of " + in_quotes(flow.id) + " overlap",
                   "end each period before the next begins, or make two flows");
}

void normalise(const scenario::Flow& flow, std::vector<Journey>& journeys) {
  double total = 0;
  for (const Journey& journey : journeys) total += journey.share;
  if (total <= 0) {
    throw InputError(flow.source, in_quotes(flow.id) + " has no vehicle type or no route with a share",
                     "give one of each a share above zero");
  }
  for (Journey& journey : journeys) journey.share /= total;
}

class FlowPlanner {
 public:
  FlowPlanner(Draft& draft, const Table<LinkId, std::vector<Way>>& ways)
      : site_(&draft.site), makes_do_(draft.scenario->from_map), ways_(&ways), places_(draft), router_(draft) {
    for (const VehicleType& type : draft.scenario->vehicle_types) known_types_[type.name] = &type;
    for (const scenario::Flow& flow : draft.scenario->flows) expect_routes(flow);
    router_.find_expected();
  }

  /// None for a flow of a map that has no trip left.
  FlowId add(const scenario::Flow& given) {
    has_warned_ = false;
    std::optional<Flow> flow = plan(given);
    return flow ? site_->flows.add(std::move(*flow)) : FlowId{};
  }

 private:
  void expect_routes(const scenario::Flow& flow) {
    // Stops may decide the way.
    if (!flow.stops.empty()) return;
    for (const scenario::RouteShare& route : flow.routes) {
      if (route.form != scenario::RouteShare::Form::Trip) continue;
      for (const scenario::TypeShare& share : flow.types) {
        const auto type = known_types_.find(share.type);
        if (type != known_types_.end()) router_.expect(route, type->second->vehicle_class);
      }
    }
  }

  std::optional<Flow> plan(const scenario::Flow& given) {
    std::vector<std::pair<TypeId, double>> types;
    std::vector<VehicleClass> classes;
    for (const scenario::TypeShare& type : given.types) {
      if (type.share <= 0) continue;
      types.emplace_back(type_named(type.type, given.source), type.share);
      classes.push_back(site_->types[types.back().first].vehicle_class);
    }
    Flow flow{.name = names_.claim(given.id, std::ranges::any_of(given.periods, is_single)),
              .periods = periods_of(given),
              .stops = places_.stops_of(given, classes)};
    flow.journeys.reserve(given.routes.size() * types.size());
    bool is_cut = false;
    for (const scenario::RouteShare& route : given.routes) {
      if (route.share <= 0) continue;
      std::optional<VehicleClass> routed;
      std::vector<LinkId> links;
      for (const auto& [type, share] : types) {
        const VehicleClass vehicle_class = site_->types[type].vehicle_class;
        if (std::exchange(routed, vehicle_class) != vehicle_class) links = route_of(given, route, flow, vehicle_class);
        is_cut = is_cut || links.empty();
        if (links.empty()) continue;
        add_journey(flow, {.share = share * route.share,
                           .type = type,
                           .route = links,
                           .follows_turning_shares = route.form == scenario::RouteShare::Form::Turning});
      }
    }
    if (is_cut && flow.journeys.empty()) return std::nullopt;
    normalise(given, flow.journeys);
    flow.departure = places_.departure_of(given, flow.journeys);
    return flow;
  }

  /// On a map, a trip that cannot be made is left out. The user hears of it if the flow is of their own writing.
  std::vector<LinkId> route_of(const scenario::Flow& given, const scenario::RouteShare& route, const Flow& flow,
                               VehicleClass vehicle_class) {
    try {
      return router_.route(given, route, flow.stops, vehicle_class);
    } catch (const InputError& error) {
      if (!makes_do_) throw;
      if (given.source.line > 0 && !std::exchange(has_warned_, true)) {
        const std::string_view text = error.what();
        site_->warnings.push_back(std::string(text.substr(0, text.find('\n'))) + "; such trips are left out");
      }
      return {};
    }
  }

  /// A type joins the site when it is first used, since each size of body costs a bake of the conflict zones.
  TypeId type_named(const std::string& name, const Source& source) {
    TypeId& id = used_types_[name];
    if (!id) id = site_->types.add(*scenario::look_up(known_types_, name, "vehicle type", source));
    return id;
  }

  /// A ring's own turning shares are a mean over its entries, so the exit of the first roundabout is chosen here.
  void add_journey(Flow& flow, Journey journey) const {
    std::vector<Way> ways;
    if (journey.follows_turning_shares) ways = ways_round_a_ring(journey);
    double total = 0;
    for (const Way& way : ways) total += way.share;
    for (const Way& way : ways) {
      Journey& branch = flow.journeys.emplace_back(journey);
      branch.share *= way.share / total;
      branch.route.append_range(way.links);
    }
    if (ways.empty()) flow.journeys.push_back(std::move(journey));
  }

  [[nodiscard]] std::vector<Way> ways_round_a_ring(const Journey& journey) const {
    std::vector<Way> ways = (*ways_)[journey.route.back()];
    std::erase_if(ways, [&](const Way& way) {
      const std::size_t count = way.links.size();
      return count < 2 ||
             !joins(*site_, way.links[count - 2], way.links.back(), site_->types[journey.type].vehicle_class);
    });
    return ways;
  }

  Site* site_;
  bool makes_do_;
  bool has_warned_ = false;  ///< Of the present flow.
  const Table<LinkId, std::vector<Way>>* ways_;
  Places places_;
  Router router_;
  FlowNames names_;
  std::map<std::string, const VehicleType*> known_types_;
  std::unordered_map<std::string, TypeId> used_types_;
};

void list_rigid_body_flows(const Scenario& scenario, const Table<FlowId, const scenario::Flow*>& given, Site& site) {
  if (!scenario.garage) return;
  Garage garage = *scenario.garage;
  for (const CarModel& model : garage.models) {
    const std::string type = scenario::rigid_body_type(model);
    for (const FlowId id : site.flows.ids()) {
      const std::vector<scenario::TypeShare>& types = given[id]->types;
      if (types.size() == 1 && types.front().type == type) garage.flows[site.flows[id].name] = model.name;
    }
  }
  site.garage = std::make_shared<const Garage>(std::move(garage));
}

}  // namespace

void plan_demand(Draft& draft) {
  const auto ways = share_ways(draft);
  FlowPlanner planner(draft, ways);
  Table<FlowId, const scenario::Flow*> given;
  for (const scenario::Flow& flow : draft.scenario->flows) {
    if (planner.add(flow)) given.add(&flow);
  }
  list_rigid_body_flows(*draft.scenario, given, draft.site);
  // Lanes are cleared for the types of the site, so even one without demand needs one.
  if (draft.site.types.empty()) draft.site.types.add({});
  plan_turning_shares(draft, ways);
}

}  // namespace crossway::layout
