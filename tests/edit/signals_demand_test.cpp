#include <gmock/gmock.h>

#include <format>

#include "edit/bench.hpp"

namespace crossway::edit::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string request(std::string_view op, const Ref& ref, std::string_view more = "") {
  return std::format(R"({{"op":"{}","ref":{}{}}})", op, to_json(as_value(ref)), more);
}

Group group_of(const Sheet& sheet, std::string_view title) {
  const auto found = std::ranges::find(sheet.groups, title, &Group::title);
  return found == sheet.groups.end() ? Group{} : *found;
}

std::vector<std::string> route_of(const Site& site, std::size_t flow) {
  std::vector<std::string> names;
  for (const LinkId link : site.flows[FlowId(flow)].journeys.front().route) names.push_back(site.links[link].name);
  return names;
}

double share_of(const Site& site, std::string_view from, std::string_view to) {
  const LinkId link(
      static_cast<std::size_t>(std::ranges::find(site.links, from, &crossway::Link::name) - site.links.begin()));
  for (const TurningShare& share : site.turning_shares[link]) {
    if (site.links[share.to].name == to) return share.share;
  }
  return 0;
}

const Ref kIn{"flow", "in"};

TEST(Demand, ARoadLeadsToItsFlowsAndAddsOne) {
  Bench bench = Bench::example("crossroads");
  const Sheet road = bench.inspect({"road", "north"});
  const Group traffic = group_of(road, "Traffic");
  ASSERT_EQ(traffic.links.size(), 1);
  EXPECT_EQ(traffic.links.front().label, "in · 400/h");
  EXPECT_EQ(traffic.links.front().ref, kIn);
  EXPECT_EQ(group_of(road, "Turning shares").links.at(0).ref, (Ref{"turning", "north"}));

  const Ref flow = bench.apply(traffic.buttons.at(0).request).value();
  bench.set(flow, "per_hour", 720);
  bench.set(flow, "spacing", "even");
  bench.set(flow, "end", 300);
  const Period period = bench.site().flows[FlowId(4)].periods.at(0);
  EXPECT_DOUBLE_EQ(period.per_second, 0.2);
  EXPECT_EQ(period.spacing, Period::Spacing::Even);
  EXPECT_EQ(period.end, 300);
  EXPECT_THAT(bench.refusal_of(request("set", flow, R"(,"key":"begin","value":400)")), HasSubstr("ends no later"));
  bench.send(request("delete", bench.set(flow, "id", "extra")));
  EXPECT_EQ(bench.text(), text_of(example_file("crossroads")));
}

TEST(Demand, APickedRoadIsTakenInTheDirectionThatMakesSense) {
  Bench bench(R"(format = 1
junction = [{ id = "a", arms = ["north", "west"] }, { id = "b", position = [200, 0], arms = ["south"] }]
road = [{ id = "main", from = "b", to = "a" }, { id = "path", from = "b", to = [400, 0], allow = "bike" }]
)");
  const Ref flow = bench.send(R"({"op":"add","ref":{"kind":"flow"},"to":{"kind":"road","id":"west"}})");
  bench.send(request("link", flow, R"(,"to":{"kind":"road","id":"south"})"));
  EXPECT_THAT(route_of(bench.site(), 0), ElementsAre("west", "-main", "-south"));
  bench.send(request("link", flow, R"(,"to":{"kind":"road","id":"main"})"));
  EXPECT_THAT(route_of(bench.site(), 0), ElementsAre("west", "-main"));
  bench.send(request("wander", flow));
  bench.send(request("start_on", flow, R"(,"to":{"kind":"road","id":"main"})"));
  bench.send(request("reverse", flow));
  EXPECT_THAT(route_of(bench.site(), 0), ElementsAre("-main"));
  bench.send(R"({"op":"add","ref":{"kind":"flow"},"road":"path"})");
  EXPECT_EQ(bench.get("flow.1.from"), Value("-path"));
  EXPECT_EQ(bench.get("flow.1.type"), Value("bike"));
}

TEST(Demand, AListOfRoadsIsChangedOrSplit) {
  Bench bench = Bench::example("crossroads");
  bench.set(kIn, "from", Value::List{"north", "west"});
  bench.set(kIn, "to", from_json(R"({"east":3,"south":1})"));
  EXPECT_DOUBLE_EQ(bench.scenario().flows.at(1).routes.at(0).share, 3);
  EXPECT_THAT(bench.refusal_of(request("set", kIn, R"(,"key":"from","value":[])")), HasSubstr("start on some road"));
  EXPECT_EQ(bench.send(request("split", kIn)), (Ref{"flow", "in-north"}));
  EXPECT_THAT(bench.model().document.ids("flow"), ElementsAre("in-north", "in-west"));
  EXPECT_THAT(route_of(bench.site(), 1), ElementsAre("west", "-east"));
}

TEST(Demand, ARoadWithNoWayToANewDestinationKeepsItsTraffic) {
  Bench bench = Bench::example("crossroads");
  bench.send(request("link", kIn, R"(,"to":{"kind":"road","id":"north"})"));
  EXPECT_THAT(route_of(bench.site(), 0), ElementsAre("east", "-north"));
  EXPECT_EQ(to_json(bench.get("flow.0.from")), R"(["east","south","west"])");
  EXPECT_EQ(bench.get("flow.1"), from_json(R"({"id":"flow1","from":"north","per_hour":400,"type":"town"})"));
}

TEST(Demand, ARouteBecomesATripThatKeepsItsStops) {
  Bench bench(R"(format = 1
junction = [{ id = "a", arms = ["north", "west", "east"] }]
flow = [{ route = ["west", "east"], per_hour = 6, stops = [{ road = "west", duration = 5 }] }]
)");
  EXPECT_EQ(group_of(bench.inspect({"flow", "#0"}), "To").fields.at(0).value, Value("west → east"));
  bench.send(request("link", {"flow", "#0"}, R"(,"to":{"kind":"road","id":"north"})"));
  EXPECT_THAT(route_of(bench.site(), 0), ElementsAre("west", "-north"));
  EXPECT_EQ(bench.site().flows[FlowId(0)].stops.size(), 1);
}

TEST(Demand, PeriodsAreAddedAndRemoved) {
  Bench bench = Bench::example("crossroads");
  const Value before = bench.get("flow.0");
  bench.send(request("add_period", kIn));
  bench.send(request("add_period", kIn));
  bench.set(kIn, "periods.1.per_hour", 900);
  const std::vector<Period> periods = bench.site().flows[FlowId(0)].periods;
  ASSERT_EQ(periods.size(), 3);
  EXPECT_EQ(periods[1].begin, 900);
  EXPECT_EQ(periods[1].end, 1800);
  EXPECT_DOUBLE_EQ(periods[1].per_second, 0.25);
  EXPECT_EQ(periods[2].end, kForever);
  for (int i = 0; i < 2; ++i) bench.send(request("remove_period", kIn, R"(,"period":1)"));
  EXPECT_EQ(bench.get("flow.0"), before);
}

TEST(Demand, OneApproachGetsTurningSharesOfItsOwn) {
  Bench bench = Bench::example("crossroads");
  const Ref north{"turning", "north"};
  EXPECT_EQ(group_of(bench.inspect({"junction", "centre"}), "Turning shares").links.size(), 4);
  EXPECT_EQ(to_json(bench.inspect(north).groups.at(0).fields.at(0).value), R"({"left":15,"straight":65,"right":20})");
  bench.set(north, "shares", from_json(R"({"left":1,"straight":3})"));
  EXPECT_DOUBLE_EQ(share_of(bench.site(), "north", "-east"), 0.25);
  EXPECT_DOUBLE_EQ(share_of(bench.site(), "south", "-west"), 0.15);
  bench.send(request("spread", north));
  EXPECT_DOUBLE_EQ(share_of(bench.site(), "south", "-west"), 0.25);
  bench.set(north, "shares", {});
  EXPECT_DOUBLE_EQ(share_of(bench.site(), "north", "-south"), 0.7);
  EXPECT_THAT(bench.refusal_of(request("set", north, R"(,"key":"shares","value":{"u_turn":1})")),
              HasSubstr("has no turn"));
}

TEST(Demand, TurningSharesReachRoundARoundaboutAndTellLikeTurnsApart) {
  const Bench ring = Bench::example("roundabout");
  EXPECT_THAT(ring.inspect({"turning", "north"}).groups.at(0).fields.at(0).options,
              ElementsAre("left", "straight", "right", "u_turn"));
  Bench star(R"(format = 1
junction = [{ id = "a", arms = ["south", "north", "west", { id = "odd", angle_deg = 140 }] }]
)");
  star.set({"turning", "south"}, "shares", from_json(R"({"odd":1,"north":1})"));
  EXPECT_DOUBLE_EQ(share_of(star.site(), "south", "-odd"), 0.5);
}

TEST(Demand, MixesAreNamedRenamedAndDeleted) {
  Bench bench = Bench::example("crossroads");
  EXPECT_EQ(group_of(bench.inspect({"site"}), "Vehicle mixes").links.at(0).ref, (Ref{"mix", "town"}));
  const auto bikes = [&] {
    const std::vector<scenario::TypeShare>& types = bench.scenario().flows.at(0).types;
    const auto found = std::ranges::find(types, "bike", &scenario::TypeShare::type);
    return found == types.end() ? 0 : found->share;
  };
  const Ref mix = bench.set({"mix", "town"}, "id", "city");
  bench.set(mix, "shares", from_json(R"({"car":1,"bike":3})"));
  EXPECT_EQ(bench.get("flow.0.type"), Value("city"));
  EXPECT_DOUBLE_EQ(bikes(), 0.75);
  EXPECT_THAT(bench.refusal_of(request("set", mix, R"(,"key":"id","value":"bus")")), HasSubstr("cannot be called"));
  bench.send(request("delete", mix));
  EXPECT_DOUBLE_EQ(bikes(), 0.75);
  bench.set(kIn, "shares", from_json(R"({"van":1,"bus":1})"));
  EXPECT_EQ(bench.send(request("name_mix", kIn)), (Ref{"mix", "mix1"}));
  EXPECT_EQ(bench.get("mix.mix1.van"), Value(1));
  bench.set(kIn, "type", "truck");
  EXPECT_EQ(bench.scenario().flows.at(0).types.at(0).type, "truck");
}

TEST(Demand, OnlyTheFirstOfManySingleVehiclesAreListed) {
  std::string text = "format = 1\njunction = [{ id = \"a\", arms = [\"west\", \"east\"] }]\n";
  for (int i = 0; i < 500; ++i) text += std::format("[[vehicle]]\nid = \"v{0}\"\nfrom = \"west\"\ndepart = {0}\n", i);
  Bench bench(text);
  const Group traffic = group_of(bench.inspect({"road", "west"}), "Traffic");
  ASSERT_EQ(traffic.links.size(), 5);
  const Group all = group_of(bench.inspect(traffic.links.back().ref), "Single vehicles");
  EXPECT_EQ(all.fields.at(0).value, Value(500));
  EXPECT_LT(all.links.size(), 50);
  bench.set(traffic.links.front().ref, "depart", 7);
  EXPECT_EQ(bench.scenario().flows.front().periods.front().begin, 7);
}

}  // namespace
}  // namespace crossway::edit::test
