// A flow keeps as much of its journeys as can still be driven. A route with a gap takes the quickest way round it.

#include <algorithm>
#include <ranges>
#include <utility>

#include "edit/roads/mend.hpp"
#include "layout/demand/router.hpp"

namespace crossway::edit::roads {
namespace {

using Route = scenario::RouteShare;
using Form = Route::Form;

class FlowMender {
 public:
  FlowMender(const Mending& mending, layout::Router& router, Value flow)
      : mending_(&mending), router_(&router), flow_(std::move(flow)), classes_(classes_of(mending, flow_)) {}

  Value mended() && {
    if (flow_["from"].is_nothing()) {
      mend_routes();
    } else {
      mend_trips();
    }
    if (routes_.empty()) return {};
    mend_stops();
    mend_depart_lane();
    return std::move(flow_);
  }

 private:
  [[nodiscard]] const Succession& succession() const { return *mending_->succession; }
  [[nodiscard]] Names onward(const std::string& written) const {
    return mending_->open_pieces(succession().meant_onward(written));
  }

  [[nodiscard]] bool can_drive(const Route& route, const std::vector<crossway::Stop>& stops = {}) const {
    scenario::Flow flow;
    flow.stops.resize(stops.size());
    return succeeds([&] {
      for (const VehicleClass each : classes_) router_->route(flow, route, stops, each);
    });
  }

  /// Of a way's pieces, the one on which a position of the flow now lies.
  std::string piece_at(const std::string& way, std::string_view key, std::string otherwise) {
    if (!flow_[key].is_number()) return otherwise;
    const Value place = relocated(*mending_, Value::table({{"road", way}, {"position", flow_[key]}}));
    flow_.put(key, place["position"]);
    return place["road"].text();
  }

  /// Leads a route on to `next` by the quickest way, and says whether there is one.
  bool extend(Names& roads, const std::string& next) const {
    if (can_drive({.roads = {roads.back(), next}})) {
      roads.push_back(next);
      return true;
    }
    const Route trip{.form = Form::Trip, .roads = {roads.back(), next}};
    if (!can_drive(trip)) return false;
    Names longer{roads.back()};
    const layout::Draft& draft = *mending_->draft;
    for (const LinkId link : router_->route({}, trip, {}, classes_.front()) | std::views::drop(1)) {
      if (draft.link_origins[link].road != nullptr) longer.push_back(draft.site.links[link].name);
    }
    if (!can_drive({.roads = longer})) return false;
    roads.append_range(longer | std::views::drop(1));
    return true;
  }

  Value route_from(const Value& written) {
    const Names given = names_in(written);
    Names wanted = mending_->open_pieces(given.front());
    if (wanted.empty()) return {};
    wanted.erase(wanted.begin(), std::ranges::find(wanted, piece_at(given.front(), "depart_position", wanted.front())));
    for (const std::string& name : given | std::views::drop(1)) wanted.append_range(onward(name));
    const std::string last = given.size() > 1 ? succession().meant_onward(given.back()) : given.back();
    if (const Names pieces = mending_->open_pieces(last); !pieces.empty()) {
      const std::string arrival = piece_at(last, "arrival_position", pieces.back());
      while (wanted.size() > 1 && wanted.back() != arrival) wanted.pop_back();
    }
    if (!admits(*mending_, wanted.front(), classes_)) return {};
    Names roads{wanted.front()};
    for (const std::string& next : wanted) {
      if (next != roads.back()) extend(roads, next);
    }
    routes_.push_back({.roads = roads});
    for (std::string& road : roads | std::views::drop(1)) {
      const std::string bare = road.substr(1);
      if (std::ranges::contains(given | std::views::drop(1), bare)) road = succession().spelt_onward(road, bare);
    }
    return as_written(roads, written);
  }

  void mend_routes() {
    if (flow_["routes"].is_nothing()) {
      flow_.put("route", route_from(Value(flow_["route"])));
      return;
    }
    Value::List kept;
    double total = 0;
    for (Value route : Value::List(flow_["routes"].list())) {
      if (route.put("roads", route_from(Value(route["roads"])))["roads"].is_nothing()) continue;
      total += route["share"].number_or(1);
      kept.push_back(std::move(route));
    }
    if (total <= 0) routes_.clear();
    flow_.put("routes", std::move(kept));
  }

  [[nodiscard]] static Route trip(const std::string& start, Names via, const std::string& end) {
    via.insert(via.begin(), start);
    via.push_back(end);
    return {.form = Form::Trip, .roads = std::move(via)};
  }

  /// Keeps the ends that can be reached at all, and gives those that have a share.
  Names mend_ends(const Names& starts, const Names& via) {
    const Value written = flow_["to"];
    const Value::Table given = written.is_table() ? written.members() : Value::Table{{written.text(), 1}};
    Names ends;
    Value kept;
    for (const auto& [name, share] : given) {
      const Names pieces = onward(name);
      if (pieces.empty()) continue;
      const std::string end = given.size() > 1
                                  ? pieces.back()
                                  : piece_at(succession().meant_onward(name), "arrival_position", pieces.back());
      const auto leads_there = [&](const std::string& start) { return can_drive(trip(start, via, end)); };
      if (share.number() > 0 && std::ranges::none_of(starts, leads_there)) continue;
      if (share.number() > 0) ends.push_back(end);
      kept.put(succession().spelt_onward(end, name), share);
    }
    if (ends.empty()) {
      flow_.put("to", {}).put("via", {});
    } else if (!(kept == Value(given))) {
      flow_.put("to", written.is_table() ? kept : Value(kept.members().front().first));
    }
    return ends;
  }

  void mend_trips() {
    const Names given = names_in(flow_["from"]);
    Names starts;
    for (const std::string& name : given) {
      const Names pieces = mending_->open_pieces(name);
      if (pieces.empty()) continue;
      std::string start = given.size() > 1 ? pieces.front() : piece_at(name, "depart_position", pieces.front());
      if (admits(*mending_, start, classes_) && !std::ranges::contains(starts, start))
        starts.push_back(std::move(start));
    }
    Names via;
    Names spelt;
    for (const std::string& name : names_in(flow_["via"])) {
      const Names pieces = onward(name);
      if (pieces.empty()) continue;
      via.push_back(pieces.front());
      spelt.push_back(succession().spelt_onward(pieces.front(), name));
    }
    if (!flow_["via"].items().empty()) flow_.put("via", as_written(spelt, flow_["via"]));
    const Names ends = flow_["to"].is_nothing() ? Names{} : mend_ends(starts, via);
    std::erase_if(starts, [&](const std::string& start) {
      return !std::ranges::all_of(ends, [&](const std::string& end) { return can_drive(trip(start, via, end)); });
    });
    for (const std::string& start : starts) {
      if (ends.empty()) routes_.push_back({.form = Form::Turning, .roads = {start}});
      for (const std::string& end : ends) routes_.push_back(trip(start, via, end));
    }
    flow_.put("from", as_written(starts, flow_["from"]));
  }

  void mend_stops() {
    if (flow_["stops"].items().empty()) return;
    const Document& document = mending_->document();
    const Site& site = mending_->draft->site;
    Value::List kept;
    std::vector<crossway::Stop> halts;
    for (Value stop : flow_["stops"].items()) {
      const bool is_own = stop["bus_stop"].is_nothing();
      if (is_own) stop = relocated(*mending_, std::move(stop));
      const auto path = is_own ? std::nullopt : document.find("bus_stop", stop["bus_stop"].text());
      const Value& place = path ? document.get(*path) : stop;
      if (place["road"].is_nothing()) continue;
      const TrackId lane = site.links[mending_->link(place["road"].text())].lanes.front();
      const double position = place["position"].number_or(kForever);
      halts.push_back({.lane = lane, .position = position < 0 ? site.tracks[lane].length() + position : position});
      if (std::ranges::all_of(routes_, [&](const Route& route) { return can_drive(route, halts); })) {
        kept.push_back(std::move(stop));
      } else {
        halts.pop_back();
      }
    }
    flow_.put("stops", kept.empty() ? Value() : Value(std::move(kept)));
  }

  void mend_depart_lane() {
    const Value& lane = flow_["depart_lane"];
    const auto lacks_it = [&](const Route& route) {
      const LinkId link = mending_->link(route.roads.front());
      return lane.number() >= static_cast<double>(mending_->draft->link_origins[link].lanes.size());
    };
    if (lane.is_number() && std::ranges::any_of(routes_, lacks_it)) flow_.put("depart_lane", {});
  }

  const Mending* mending_;
  layout::Router* router_;
  Value flow_;
  std::vector<VehicleClass> classes_;
  std::vector<Route> routes_;  ///< All that it now takes.
};

}  // namespace

void mend_flows(const Mending& mending) {
  layout::Router router(*mending.draft);
  for (const char* section : {"flow", "vehicle"}) {
    mend_each(mending.document(), section,
              [&](Value flow) { return FlowMender(mending, router, std::move(flow)).mended(); });
  }
}

}  // namespace crossway::edit::roads
