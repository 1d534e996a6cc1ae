#include "import/sumo/demand.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "import/sumo/departure.hpp"
#include "import/sumo/people.hpp"
#include "import/sumo/types.hpp"
#include "import/sumo/vehicles.hpp"
#include "import/xml/reader.hpp"

namespace crossway::sumo {
namespace {

constexpr int kDeepestInclude = 16;

bool is_vehicle(std::string_view name) { return name == "vehicle" || name == "trip" || name == "flow"; }

class DemandReader {
 public:
  DemandReader(const Context& context, Programs& programs, Scenario& scenario)
      : context_(context),
        programs_(&programs),
        scenario_(&scenario),
        types_(context),
        stops_(context, scenario.bus_stops),
        routes_(context),
        trips_(context),
        reach_(*context.network),
        ground_(*context.network),
        people_(context, {.types = &types_, .routes = &routes_, .stops = &stops_}, ground_, scenario) {}

  void read(const InputFile& file) {
    xml::read(file.path, file.named_at,
              {.open = [this](const xml::Element& element, int depth) { return open(element, depth); },
               .close = [this](std::string_view name) { close(name); }});
  }

  void add_used_types() {
    std::set<std::string_view> added;
    for (const scenario::Flow& flow : scenario_->flows) {
      for (const scenario::TypeShare& share : flow.types) {
        if (added.insert(share.type).second) scenario_->vehicle_types.push_back(types_.named(share.type));
      }
    }
  }

  void add_ground() const { ground_.add_to(*scenario_, *context_.skipped); }

 private:
  bool open(const xml::Element& element, int depth) {
    const std::string_view name = element.name();
    if (people_.takes(element)) return people_.open(element, interval_);
    if (is_vehicle(name)) return open_vehicle(element);
    if (routes_.open(element, vehicle_.has_value()) || types_.open(element) || programs_->open(element) ||
        trips_.open(element) || stops_.read_place(element)) {
      return true;
    }
    if (name == "interval") {
      interval_ = {.begin = read_time(element, "begin"), .end = read_time(element, "end")};
      return true;
    }
    if (name == "stop") {
      add_stop(element);
    } else if (name == "include") {
      include(element);
    } else if (name == "net") {
      element.fail("starts a network, not routes or additions", "name this file in net-file");
    } else if (!stops_.read_access(element) && depth > 0 && name != "param" && name != "location") {
      context_.skipped->add_element(name);
    }
    return depth == 0;
  }

  void close(std::string_view name) {
    people_.close(name);
    types_.close(name);
    programs_->close(name);
    if (name == "interval") interval_ = {};
    RouteChoice routes = routes_.close(name);
    if (!vehicle_) return;
    if (!routes.empty()) vehicle_->routes = std::move(routes);
    if (!is_vehicle(name)) return;
    add_flows(std::move(*vehicle_), trips_, reach_, context_, scenario_->flows);
    vehicle_.reset();
  }

  bool open_vehicle(const xml::Element& element) {
    if (vehicle_) element.fail("lies inside another", "close the one before it");
    define(element.name() == "flow" ? flow_ids_ : vehicle_ids_, element);
    Vehicle vehicle{.flow = {.id = std::string(element.required("id")),
                             .source = element.source(),
                             .types = types_.shares_for(element)}};
    if (vehicle.flow.types.empty()) return skip("vehicles and flows of trains, trams and ships");
    const auto schedule = read_schedule(element, interval_, context_.config->run);
    if (!schedule) return skip("vehicles that wait for a person or a load");
    if (!part_from(schedule->period, context_.config->run.clock_start)) {
      return skip("vehicles and flows with no departure after the run begins");
    }
    vehicle.schedule = *schedule;
    if (!read_way(element, vehicle)) return skip("vehicles and flows with no way by road");

    vehicle.flow.departure = read_departure(element, context_.config->departure, *context_.skipped);
    vehicle.departs_at_stop = element.text("departPos") == "stop";
    for (const scenario::TypeShare& share : vehicle.flow.types) {
      const VehicleClass which = types_.named(share.type).vehicle_class;
      if (!std::ranges::contains(vehicle.classes, which)) vehicle.classes.push_back(which);
    }
    vehicle_ = std::move(vehicle);
    return true;
  }

  bool read_way(const xml::Element& element, Vehicle& vehicle) {
    vehicle.first_edge = edge_index(element, "departEdge").value_or(0);
    vehicle.last_edge = edge_index(element, "arrivalEdge");
    if (const auto route = element.text("route")) {
      vehicle.routes = routes_.named(*route, element);
      return true;
    }
    // A <vehicle> may keep the zones that it was routed between, beside the route that it holds.
    if (element.name() == "vehicle" && !element.has("from") && !trips_.has_zones()) return true;
    auto trip = trips_.read(element);
    if (trip) vehicle.trip = std::move(*trip);
    return trip.has_value();
  }

  [[nodiscard]] std::optional<int> edge_index(const xml::Element& element, std::string_view attribute) const {
    if (element.text(attribute) != "random") return element.integer(attribute);
    context_.skipped->add("random " + std::string(attribute));
    return std::nullopt;
  }

  void add_stop(const xml::Element& element) {
    const Stop stop = stops_.read_stop(element);
    if (routes_.add_stop(stop)) return;
    if (!vehicle_) element.fail("belongs to no vehicle", "move it inside a vehicle, trip, flow or route");
    vehicle_->stops.push_back(stop);
  }

  void include(const xml::Element& element) {
    if (++include_depth_ > kDeepestInclude) element.fail("includes itself", "remove the loop of includes");
    const Source source = element.source();
    read({.path = resolve_path(element.required("href"), source.file), .named_at = source});
    --include_depth_;
  }

  [[nodiscard]] bool skip(std::string_view what) const {
    context_.skipped->add(what);
    return false;
  }

  Context context_;
  Programs* programs_;
  Scenario* scenario_;
  Types types_;
  Stops stops_;
  Routes routes_;
  Trips trips_;
  Reach reach_;
  Ground ground_;
  People people_;
  ByName<bool> vehicle_ids_;
  ByName<bool> flow_ids_;
  Interval interval_;
  std::optional<Vehicle> vehicle_;
  int include_depth_ = 0;
};

}  // namespace

void add_demand(const Context& context, Programs& programs, Scenario& scenario) {
  DemandReader reader(context, programs, scenario);
  for (const InputFile& file : context.config->additional_files) reader.read(file);
  for (const InputFile& file : context.config->route_files) reader.read(file);
  reader.add_used_types();
  reader.add_ground();
}

}  // namespace crossway::sumo
