// Some points are held at a road's height, and some must be above or below what they pass. The others are as near the
// ground as ramps from those allow.

#include <algorithm>
#include <cmath>
#include <queue>

#include "import/osm/walks/footways.hpp"

namespace crossway::osm::walks {
namespace {

constexpr double kRampGrade = 0.12;
constexpr double kStairGrade = 0.6;
/// Where a road leaves no room for stairs.
constexpr double kSteepest = 1;
constexpr double kHeadroom = 4.4;
constexpr double kWidestRoad = 16;  // From the centre line.
constexpr double kVerge = 2;
constexpr double kBeside = 6;       // From the kerb.
constexpr double kParallel = 0.85;  // A cosine.

bool cross_each_other(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return (cross(b - a, c - a) > 0) != (cross(b - a, d - a) > 0) &&
         (cross(d - c, a - c) > 0) != (cross(d - c, b - c) > 0);
}

int layer_of(const Street& street) {
  return street.layer != 0 ? street.layer : static_cast<int>(street.is_bridge) - static_cast<int>(street.is_tunnel);
}

class Heights {
 public:
  Heights(Import& import, const Roads& roads, Net& net)
      : import_(&import),
        roads_(&roads),
        net_(&net),
        steps_(net.points.size()),
        held_(net.points.size()),
        above_(net.points.size()),
        below_(net.points.size()) {
    for (const Net::Line& line : net.lines) {
      for (std::size_t i = 1; i < line.points.size(); ++i) {
        const std::size_t a = line.points[i - 1];
        const std::size_t b = line.points[i];
        const double grade = line.footway.is_steps ? kStairGrade : kRampGrade;
        steps_[a].push_back({.to = b, .length = distance(at(a), at(b)), .grade = grade});
        steps_[b].push_back({.to = a, .length = distance(at(a), at(b)), .grade = grade});
        cells_.add(legs_.size(), at(a), at(b));
        legs_.push_back({.from = a, .to = b, .layer = line.footway.layer});
      }
    }
  }

  void run() {
    for (const Net::Line& line : net_->lines) hold(line);
    for (const Net::Line& line : net_->lines) clear(line);
    settle();
    std::vector<Net::Line> kept;
    for (const Net::Line& line : net_->lines) cut_where_too_close(line, kept);
    net_->lines = std::move(kept);
  }

 private:
  struct Step {
    std::size_t to = 0;
    double length = 0;
    double grade = 0;
  };
  struct Leg {
    std::size_t from = 0;
    std::size_t to = 0;
    int layer = 0;
  };
  struct Passed {
    double height = 0;
    double half_width = 0;
    bool is_below = false;
  };

  [[nodiscard]] Vec2 at(std::size_t point) const { return net_->points[point].at.xy(); }

  /// The height of the road that a sidewalk, or a bridge of the same layer, goes with.
  [[nodiscard]] std::optional<double> road_beside(const Footway& footway, Vec2 point, Vec2 direction) const {
    std::optional<double> height;
    double least = kBeside;
    for (const RoadPiece& piece : roads_->near(point, kWidestRoad + kBeside)) {
      const Street& street = import_->roads[piece.road].street;
      const bool is_alike = layer_of(street) == footway.layer || (street.is_bridge && footway.is_bridge);
      if (!is_alike || std::abs(dot(piece.direction(), direction)) < kParallel) continue;
      const Vec3 nearest = piece.nearest(point);
      const double gap = distance(nearest.xy(), point) - half_width_of(import_->scenario.roads[piece.road]);
      if (gap < least) height = nearest.z;
      least = std::min(least, gap);
    }
    return height;
  }

  void hold(const Net::Line& line) {
    for (std::size_t i = 0; i < line.points.size(); ++i) {
      const std::size_t point = line.points[i];
      if (const auto node = net_->points[point].node; node && !held_[point]) held_[point] = roads_->height_at(*node);
      if (held_[point] || (!line.footway.is_sidewalk && !line.footway.is_bridge)) continue;
      const Vec2 direction = unit(at(line.points[i > 0 ? i - 1 : 1]) - at(point));
      const auto height = road_beside(line.footway, at(point), direction);
      if (height && std::abs(*height) > 0) held_[point] = height;
    }
  }

  /// The roads of other layers that the leg before a point goes over or under.
  [[nodiscard]] std::vector<Passed> roads_passed(const Net::Line& line, std::size_t index) const {
    const Vec2 from = at(line.points[index - 1]);
    const Vec2 to = at(line.points[index]);
    const auto meets_road = [&](std::size_t point) {
      const auto node = net_->points[point].node;
      return node && roads_->height_at(*node);
    };
    std::vector<Passed> passed;
    if (meets_road(line.points[index - 1]) || meets_road(line.points[index])) return passed;
    for (const RoadPiece& piece : roads_->near(from, distance(from, to))) {
      const int layer = layer_of(import_->roads[piece.road].street);
      if (layer == line.footway.layer || !cross_each_other(from, to, piece.from.xy(), piece.to.xy())) continue;
      passed.push_back({.height = piece.nearest(from).z,
                        .half_width = half_width_of(import_->scenario.roads[piece.road]),
                        .is_below = layer < line.footway.layer});
    }
    return passed;
  }

  [[nodiscard]] bool passes_footway(const Net::Line& line, std::size_t index) const {
    const std::size_t from = line.points[index - 1];
    const std::size_t to = line.points[index];
    return std::ranges::any_of(cells_.near(at(from), distance(at(from), at(to))), [&](std::size_t number) {
      const Leg& leg = legs_[number];
      const bool is_joined = leg.from == from || leg.from == to || leg.to == from || leg.to == to;
      return leg.layer != line.footway.layer && !is_joined &&
             cross_each_other(at(from), at(to), at(leg.from), at(leg.to));
    });
  }

  void ask(std::size_t point, double height) {
    above_[point] = std::max(above_[point], height);
    below_[point] = std::max(below_[point], -height);
  }

  void ask_near(const Net::Line& line, Vec2 place, double reach, double height) {
    for (const std::size_t point : line.points) {
      if (distance(at(point), place) <= reach) ask(point, height);
    }
  }

  /// A bridge that passes nothing stays on the ground, as one over a stream does.
  void clear(const Net::Line& line) {
    const Footway& footway = line.footway;
    const bool is_built = footway.is_bridge || footway.is_tunnel;
    bool leaves_ground = footway.is_tunnel && footway.way->tags.has("layer");
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      leaves_ground = leaves_ground || (is_built && passes_footway(line, i));
      for (const Passed& road : roads_passed(line, i)) {
        const double side = road.is_below ? 1 : -1;
        if (-side * road.height >= kHeadroom) continue;
        leaves_ground = leaves_ground || is_built;
        const double reach = road.half_width + kVerge + distance(at(line.points[i - 1]), at(line.points[i]));
        ask_near(line, at(line.points[i]), reach, road.height + (side * kLayerHeight));
      }
    }
    if (!leaves_ground || footway.is_steps) return;
    for (const std::size_t point : line.points) {
      if (!held_[point]) ask(point, footway.layer * kLayerHeight);
    }
  }

  /// Raises each value to those round it, less the fall from there.
  [[nodiscard]] std::vector<double> spread(std::vector<double> values, double least_grade) const {
    std::priority_queue<std::pair<double, std::size_t>> open;
    for (std::size_t i = 0; i < values.size(); ++i) open.emplace(values[i], i);
    while (!open.empty()) {
      const auto [value, point] = open.top();
      open.pop();
      if (value < values[point]) continue;
      for (const Step& step : steps_[point]) {
        const double there = value - (step.length * std::max(step.grade, least_grade));
        if (held_[step.to] || there <= values[step.to]) continue;
        values[step.to] = there;
        open.emplace(there, step.to);
      }
    }
    return values;
  }

  void settle() {
    std::vector<double> floor(held_.size(), -kForever);
    std::vector<double> ceiling = floor;  // Negated.
    for (std::size_t i = 0; i < held_.size(); ++i) {
      const std::optional<double> held = held_[i];
      if (!held) continue;
      above_[i] = std::max(*held, 0.0);
      below_[i] = std::max(-*held, 0.0);
      floor[i] = *held;
      ceiling[i] = -*held;
    }
    const std::vector<double> up = spread(above_, 0);
    const std::vector<double> down = spread(below_, 0);
    floor = spread(floor, kSteepest);
    ceiling = spread(ceiling, kSteepest);
    for (std::size_t i = 0; i < held_.size(); ++i) {
      const double wanted = (below_[i] > 0 ? 0 : up[i]) - (above_[i] > 0 ? 0 : down[i]);
      net_->points[i].at.z = held_[i].value_or(std::min(std::max(wanted, floor[i]), -ceiling[i]));
    }
  }

  void cut_where_too_close(const Net::Line& line, std::vector<Net::Line>& kept) {
    Net::Line part{.footway = line.footway, .points = {line.points.front()}};
    for (std::size_t i = 1; i < line.points.size(); ++i) {
      const double height = (net_->points[line.points[i - 1]].at.z + net_->points[line.points[i]].at.z) / 2;
      const auto is_close = [&](const Passed& road) { return std::abs(road.height - height) < kHeadroom; };
      if (std::ranges::any_of(roads_passed(line, i), is_close)) {
        import_->note(ImportNote::Kind::Dropped, *line.footway.way,
                      "a part of a footway with no room to get over or under a road");
        if (part.points.size() > 1) kept.push_back(part);
        part.points.clear();
      }
      part.points.push_back(line.points[i]);
    }
    if (part.points.size() > 1) kept.push_back(std::move(part));
  }

  Import* import_;
  const Roads* roads_;
  Net* net_;
  std::vector<Leg> legs_;
  Cells cells_;
  // For each point.
  std::vector<std::vector<Step>> steps_;
  std::vector<std::optional<double>> held_;
  std::vector<double> above_;  ///< How far from the ground it must be.
  std::vector<double> below_;
};

}  // namespace

void set_heights(Import& import, const Roads& roads, Net& net) { Heights(import, roads, net).run(); }

}  // namespace crossway::osm::walks
