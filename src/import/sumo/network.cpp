#include "import/sumo/network.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <utility>

#include "import/sumo/classes.hpp"
#include "import/xml/reader.hpp"

namespace crossway::sumo {
namespace {

constexpr double kDefaultLaneWidth = 3.2;

Edge::Function function_of(const xml::Element& edge) {
  const auto function = edge.text("function");
  if (function == "internal") return Edge::Function::Internal;
  if (function == "crossing") return Edge::Function::Crossing;
  if (function == "walkingarea") return Edge::Function::WalkingArea;
  return Edge::Function::Normal;
}

class NetworkReader {
 public:
  NetworkReader(Network& network, Programs& programs, Skipped& skipped)
      : network_(&network), programs_(&programs), skipped_(&skipped) {}

  bool open(const xml::Element& element, int depth) {
    const std::string_view name = element.name();
    if (depth == 0) {
      if (name != "net") element.fail("does not start a SUMO network", "name a .net.xml file that netconvert wrote");
      network_->left_hand = element.flag("lefthand");
      return true;
    }
    if (name == "edge") return read_edge(element);
    if (name == "junction") return read_node(element);
    if (name == "lane" && edge_) {
      read_lane(element);
    } else if (name == "request" && depth > 1 && !network_->nodes.empty()) {
      read_request(element);
    } else if (name == "connection") {
      read_connection(element);
    } else if (name == "roundabout") {
      read_roundabout(element);
    } else if (name == "succ") {
      element.fail("belongs to a network format that SUMO no longer reads", kRebuild);
    }
    return programs_->open(element);
  }

  void close(std::string_view name) {
    programs_->close(name);
    if (name != "edge" || !edge_) return;
    Edge& edge = network_->edges[std::exchange(edge_, {})];
    if (edge.lanes.empty()) {
      throw InputError({network_->file, edge.line}, std::format("edge '{}' has no lanes", edge.id), kRebuild);
    }
    if (edge.function != Edge::Function::Normal) return;
    edge.is_road = std::ranges::any_of(edge.lanes, [](const Lane& lane) { return lane.allowed.any(); });
  }

 private:
  bool read_edge(const xml::Element& element) {
    Edge edge{.id = std::string(element.required("id")), .line = element.line(), .function = function_of(element)};
    if (edge.function == Edge::Function::Normal) {
      edge.from = element.required("from");
      edge.to = element.required("to");
      edge.priority = element.integer("priority").value_or(0);
    }
    if (network_->find_edge(edge.id)) fail_for_duplicate(element);
    edge_ = network_->edges.add(std::move(edge));
    network_->edge_ids.add(network_->edges[edge_].id, edge_);
    return true;
  }

  void read_lane(const xml::Element& element) {
    Edge& edge = network_->edges[edge_];
    // Old networks give every internal lane the index 0.
    const bool is_normal = edge.function == Edge::Function::Normal;
    if (const auto index = element.integer("index");
        index && is_normal && std::cmp_not_equal(*index, edge.lanes.size())) {
      element.reject("index", "an edge's lanes in order, from index 0");
    }
    Lane lane{.width = element.number("width").value_or(0),
              .speed = element.require("speed", element.non_negative("speed")),
              .length = element.require("length", element.non_negative("length")),
              .allowed = read_permissions(element),
              .shape = read_shape(element, "shape"),
              .lets_walk = allows_walking(element)};
    if (lane.width <= 0) lane.width = kDefaultLaneWidth;
    if (lane.shape.empty()) element.reject("shape", "the points of its centre line");
    if (lane.length == 0 && is_normal) element.reject("length", "a number above zero");
    if (element.has("changeLeft") || element.has("changeRight")) skipped_->add("bans on changing lane");
    edge.lanes.push_back(std::move(lane));
  }

  [[nodiscard]] std::vector<LaneRef> lanes_in(const xml::Element& element, std::string_view attribute) const {
    std::vector<LaneRef> lanes;
    const auto ids = xml::split(element.text(attribute).value_or(""), " ");
    lanes.reserve(ids.size());
    for (const std::string_view id : ids) lanes.push_back(network_->lane_named(id, element));
    return lanes;
  }

  bool read_node(const xml::Element& element) {
    if (element.text("type") == "internal") {
      network_->waiting_points[std::string(element.required("id"))] = {.approaches = lanes_in(element, "incLanes"),
                                                                       .foes = lanes_in(element, "intLanes")};
      return false;
    }
    Node node{.id = std::string(element.required("id")),
              .line = element.line(),
              .type = std::string(element.text("type").value_or("priority")),
              .position = {element.require("x", element.number("x")), element.require("y", element.number("y")),
                           element.number("z").value_or(0)},
              .shape = read_shape(element, "shape"),
              .incoming = lanes_in(element, "incLanes")};
    network_->nodes.push_back(std::move(node));
    return true;
  }

  void read_request(const xml::Element& element) {
    const std::string_view response = element.required("response");
    const int index = element.require("index", element.integer("index"));
    if (response.find_first_not_of("01") != std::string_view::npos)
      element.reject("response", "a 0 or 1 for each link");
    if (index < 0 || std::cmp_greater_equal(index, response.size())) element.reject("index", "the index of a link");
    std::vector<std::string>& responses = network_->nodes.back().responses;
    responses.resize(std::max(responses.size(), response.size()));
    responses[static_cast<std::size_t>(index)] = response;
  }

  void read_connection(const xml::Element& element) {
    const auto end = [&](std::string_view edge, std::string_view lane) {
      return network_->lane_of(network_->edge_named(element.required(edge), element),
                               element.require(lane, element.integer(lane)), element);
    };
    const LaneRef from = end("from", "fromLane");
    const auto via = element.text("via");
    network_->edges[from.edge].lanes[static_cast<std::size_t>(from.index)].connections.push_back(
        {.line = element.line(),
         .to = end("to", "toLane"),
         .via = via ? network_->lane_named(*via, element) : LaneRef{},
         .signal = std::string(element.text("tl").value_or("")),
         .signal_group = element.integer("linkIndex").value_or(-1),
         .direction = element.text("dir").value_or("?").front(),
         .state = element.text("state").value_or("M").front(),
         .allowed = read_permissions(element),
         .return_group = element.integer("linkIndex2").value_or(-1)});
  }

  void read_roundabout(const xml::Element& element) {
    for (const std::string_view id : xml::split(element.text("edges").value_or(""))) {
      if (const EdgeId edge = network_->find_edge(id)) network_->edges[edge].in_roundabout = true;
    }
  }

  Network* network_;
  Programs* programs_;
  Skipped* skipped_;
  EdgeId edge_;
};

}  // namespace

EdgeId Network::edge_named(std::string_view id, const xml::Element& element) const {
  if (const EdgeId edge = find_edge(id)) return edge;
  std::vector<std::string> known;
  known.reserve(edges.size());
  for (const Edge& edge : edges) known.push_back(edge.id);
  fail_for_unknown(element, "edge", id, std::move(known));
}

LaneRef Network::lane_named(std::string_view id, const xml::Element& element) const {
  const std::size_t mark = id.rfind('_');
  const double index = mark == std::string_view::npos ? -1 : xml::to_number(id.substr(mark + 1)).value_or(-1);
  if (index < 0 || index > std::numeric_limits<int>::max()) {
    element.fail(std::format("names '{}', which is not a lane", id), "write a lane as EDGE_INDEX, such as main_0");
  }
  return lane_of(edge_named(id.substr(0, mark), element), static_cast<int>(index), element);
}

LaneRef Network::lane_of(EdgeId edge, int index, const xml::Element& element) const {
  const std::size_t count = edges[edge].lanes.size();
  if (index < 0 || std::cmp_greater_equal(index, count)) {
    element.fail(std::format("names lane {} of edge '{}', which has no such lane", index, edges[edge].id),
                 std::format("use an index from 0 to {}", count - 1));
  }
  return {edge, index};
}

Network read_network(const InputFile& file, Programs& programs, Skipped& skipped) {
  Network network{.file = file.path.string()};
  NetworkReader reader(network, programs, skipped);
  xml::read(file.path, file.named_at,
            {.open = [&](const xml::Element& element, int depth) { return reader.open(element, depth); },
             .close = [&](std::string_view name) { reader.close(name); }});
  return network;
}

}  // namespace crossway::sumo
