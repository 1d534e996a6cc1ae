#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <ranges>
#include <tuple>

#include "measure/movements.hpp"
#include "report/diagrams.hpp"
#include "report/plot.hpp"
#include "site/crosswalks.hpp"

namespace crossway::report {
namespace {

constexpr Vec2 kSize{Plot::kWidth, 640};
constexpr std::string_view kAsphalt = "#59626d";
constexpr double kCardWidth = 196;
constexpr double kCardRow = 19;

struct Rectangle {
  Vec2 low;
  Vec2 high;

  [[nodiscard]] Vec2 nearest_to(Vec2 point) const {
    return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
  }
  [[nodiscard]] bool touches(const Rectangle& other) const {
    constexpr double kApart = 8;
    return low.x < other.high.x + kApart && other.low.x < high.x + kApart && low.y < other.high.y + kApart &&
           other.low.y < high.y + kApart;
  }
};

std::string stroke(std::span<const Vec2> pixels, std::string_view colour, double width, std::string_view more = {}) {
  return std::format(R"(<path d="{}" stroke="{}" stroke-width="{:.1f}"{}/>)", path_data(pixels), colour, width, more);
}

std::string label(Vec2 at, std::string_view text, std::string_view more = {}) {
  return std::format(R"(<text x="{:.0f}" y="{:.0f}"{}>{}</text>)", at.x, at.y, more, escaped(text));
}

class Plan {
 public:
  Plan(const Run& run, IntersectionId id)
      : run_(&run),
        site_(&run.site),
        junction_(&run.places().intersections.all[id]),
        places_(run.places().within(run.places().of_junction[id])),
        scale_(kSize.y / 2 / (junction_->radius + std::max(20.0, 0.6 * junction_->radius))) {}

  std::string svg() {
    std::string marks = roads() + crosswalks();
    marks += movements();
    marks += furniture();
    for (const PlaceId id : places_) {
      if (place(id).level == Place::Level::Approach && !run_->row(id).is_idle()) marks += card(id);
    }
    return std::format(
        R"(<svg viewBox="0 0 {0:g} {1:g}" role="img" aria-label="Plan of the junction" fill="none" stroke-linejoin="round">)"
        R"(<rect width="{0:g}" height="{1:g}" fill="#eef1ec"/>{2}</svg>)",
        kSize.x, kSize.y, marks);
  }

 private:
  [[nodiscard]] const Place& place(PlaceId id) const { return run_->places().all[id]; }
  [[nodiscard]] double reach() const { return norm(kSize) / 2 / scale_; }
  [[nodiscard]] bool is_near(Vec3 point) const { return distance(point.xy(), junction_->centre.xy()) < reach() + 10; }
  [[nodiscard]] Vec2 pixel(Vec3 point) const {
    const Vec3 away = (point - junction_->centre) * scale_;
    return {(kSize.x / 2) + away.x, (kSize.y / 2) - away.y};
  }
  [[nodiscard]] std::vector<Vec2> pixels(std::span<const Vec3> points) const {
    return points | std::views::transform([&](Vec3 point) { return pixel(point); }) | std::ranges::to<std::vector>();
  }

  /// Lane lines are what shows of a wider, white stroke under each lane.
  std::string roads() {
    std::string lines;
    std::string lanes;
    std::string junctions;
    for (const Track& track : site_->tracks) {
      if (track.role == Track::Role::Entry || track.path.points().size() < 2) continue;
      const double nearest = track.path.project(junction_->centre.xy());
      if (!is_near(track.path.at(nearest))) continue;
      const Path path =
          track.path.slice(std::max(0.0, nearest - (2 * reach())), std::min(track.length(), nearest + (2 * reach())));
      const std::vector<Vec2> line = pixels(path.points());
      const double width = track.width * scale_;
      if (track.is_lane()) {
        lines += stroke(line, "#fff", width + 1.2);
        lanes += stroke(line, carries_motors(*site_, track) ? kAsphalt : "#8d9f98", width - 1.2);
        for (int i = 0; i * 20 < path.length() * scale_; ++i) road_.push_back(pixel(path.at(i * 20 / scale_)));
      } else if (track.turn != Turn::Back) {
        junctions += stroke(line, kAsphalt, width);
        road_.push_back(pixel(path.at(path.length() / 2)));
      }
    }
    for (const Junction& junction : site_->junctions) {
      if (junction.outline.size() < 3 || !is_near(junction.position)) continue;
      junctions += std::format(R"(<path d="{}Z" fill="{}"/>)", path_data(pixels(junction.outline)), kAsphalt);
    }
    return lines + junctions + lanes;
  }

  [[nodiscard]] std::string crosswalks() const {
    std::string marks;
    for (const Crosswalk* const crosswalk : crosswalks_of(*site_)) {
      if (!is_near(crosswalk->from)) continue;
      marks += stroke(std::array{pixel(crosswalk->from), pixel(crosswalk->to)}, "#aab2bc", crosswalk->width * scale_,
                      std::format(R"( stroke-dasharray="{:.1f}")", 0.5 * scale_));
    }
    return marks;
  }

  [[nodiscard]] std::string arrow(const Track& movement, std::string_view colour, double width) const {
    const Path& lane = site_->tracks[movement.from].path;
    std::vector<Vec2> line = pixels(lane.slice(std::max(0.0, lane.length() - 14), lane.length()).points());
    line.append_range(pixels(movement.path.points()));
    const Vec2 way = movement.path.direction_at(movement.length());
    const Vec2 ahead = Vec2{way.x, -way.y} * (6 + width);
    const Vec2 aside = left_of(ahead) * 0.55;
    return stroke(line, kAsphalt, width + 2) + stroke(line, colour, width) +
           std::format(R"(<path d="{}Z" fill="{}"/>)",
                       path_data(std::array{line.back() + aside, line.back() + ahead, line.back() - aside}), colour);
  }

  /// Those of a roundabout share its entries, so there the approach's grade is shown.
  [[nodiscard]] std::string movements() const {
    std::string stop_lines;
    std::string arrows;
    const double hours = (run_->results.whole.to - run_->results.whole.from) / 3600;
    for (const PlaceId id : places_) {
      const Figures& figures = run_->row(junction_->parts.size() > 1 ? place(id).parent : id).whole;
      for (const TrackId each : place(id).tracks) {
        const Track& track = site_->tracks[each];
        const Track& lane = site_->tracks[track.from];
        const Vec3 across = at_height(left_of(lane.path.direction_at(lane.length())) * (lane.width / 2), 0);
        const Vec3 end = lane.path.points().back();
        if (track.signal || track.must_stop)
          stop_lines += stroke(std::array{pixel(end - across), pixel(end + across)}, "#fff", 3);
        if (!run_->row(id).whole.has_vehicles() || track.role != Track::Role::Movement || !carries_motors(*site_, lane))
          continue;
        const double width = std::min(6.0, 1.5 + (static_cast<double>(figures.served) / hours / 200));
        arrows += arrow(track, grade_colour(figures.level_of_service), width);
      }
    }
    return stop_lines + arrows;
  }

  /// The north arrow and the scale.
  std::string furniture() {
    const double metres = scale_ > 4 ? 10 : 50;
    const double bar = metres * scale_;
    const Vec2 corner{10, kSize.y - 54};
    taken_.push_back({corner, corner + Vec2{bar + 64, 44}});
    return std::format(
        R"svg(<g transform="translate({:g} {:g})" fill="#1c2530" text-anchor="middle"><rect width="{:.0f}" height="44" rx="5" fill="#fff"/>)svg"
        R"(<path d="M20 5l7 20l-7-5l-7 5z"/><path d="M48 26v5h{:.1f}v-5" fill="none" stroke="#1c2530"/>{}{}</g>)",
        corner.x, corner.y, bar + 64, bar, label({20, 38}, "N"),
        label({48 + (bar / 2), 22}, std::format("{:g} m", metres)));
  }

  /// As near to `anchor` as it can be without hiding a road or another card.
  Rectangle find_room(Vec2 size, Vec2 anchor) {
    Rectangle best{{}, size};
    double least = kForever;
    for (int x = 10; x + size.x < kSize.x - 9; x += 12) {
      for (int y = 10; y + size.y < kSize.y - 9; y += 12) {
        const Vec2 low{static_cast<double>(x), static_cast<double>(y)};
        const Rectangle room{low, low + size};
        const auto hidden = std::ranges::count_if(
            road_, [&](Vec2 point) { return distance(room.nearest_to(point), point) < 4 * scale_; });
        const auto touched = std::ranges::count_if(taken_, [&](const Rectangle& other) { return room.touches(other); });
        const double cost =
            distance(low + (size * 0.5), anchor) + static_cast<double>((60 * hidden) + (100000 * touched));
        if (cost < least) std::tie(best, least) = std::pair(room, cost);
      }
    }
    taken_.push_back(best);
    return best;
  }

  static std::string card_row(double y, std::string_view name, const Figures& figures) {
    return label({10, y}, name) + label({102, y}, std::to_string(figures.served), R"( text-anchor="end")") +
           label({152, y}, std::format("{:.1f}", figures.delay), R"( text-anchor="end")") +
           std::format(R"(<rect x="164" y="{:.0f}" width="22" height="16" rx="3" fill="{}"/>)", y - 12,
                       grade_colour(figures.level_of_service)) +
           label({175, y}, std::string(1, figures.level_of_service), R"( text-anchor="middle" font-weight="600")");
  }

  std::string card(PlaceId approach) {
    const ResultRow& row = run_->row(approach);
    std::string rows = label({10, 18}, bound_name(row.name), R"( font-weight="700" font-size="13")") +
                       R"(<g fill="#566270" font-size="10.5" text-anchor="end">)" + label({102, 34}, "served") +
                       label({152, 34}, "delay, s") + label({186, 34}, "LOS") + "</g>";
    double y = 32;
    for (const PlaceId id : run_->places().within(approach)) {
      if (run_->row(id).is_idle()) continue;
      y += kCardRow;
      rows += card_row(y, run_->row(id).name, run_->row(id).whole);
    }
    y += kCardRow;
    rows += R"(<g font-weight="700">)" + card_row(y, "All", row.whole) + "</g>";

    const Track& kerb_lane = site_->tracks[site_->links[place(approach).from].lanes.front()];
    const double along = std::max(0.0, kerb_lane.length() - 10);
    const double side = site_->driving_side == DrivingSide::Right ? -1 : 1;
    const Vec3 outwards = at_height(left_of(kerb_lane.path.direction_at(along)) * side, 0);
    const Vec2 anchor = pixel(kerb_lane.path.at(along) + (outwards * (kerb_lane.width / 2)));
    const Rectangle room =
        find_room({kCardWidth, y + 10}, pixel(kerb_lane.path.at(along - 8) + (outwards * (60 / scale_))));
    return stroke(std::array{anchor, room.nearest_to(anchor)}, "#1c2530", 1) +
           std::format(
               R"svg(<circle cx="{:.1f}" cy="{:.1f}" r="2.5" fill="#1c2530"/><g transform="translate({:g} {:g})" fill="#1c2530">)svg"
               R"(<rect width="{:g}" height="{:g}" rx="5" fill="#fff" stroke="#aab2bc"/>{}</g>)",
               anchor.x, anchor.y, room.low.x, room.low.y, kCardWidth, y + 10, rows);
  }

  const Run* run_;
  const Site* site_;
  const Intersection* junction_;
  std::vector<PlaceId> places_;
  double scale_;            ///< Pixels to the metre.
  std::vector<Vec2> road_;  ///< Points of it, which cards keep off.
  std::vector<Rectangle> taken_;
};

}  // namespace

void add_plan(Page& page, const Run& run, IntersectionId junction) {
  page.figure(
      Plan(run, junction).svg(),
      "The lanes as they were simulated. An arrow's colour is its level of service, and its width shows its volume.");
}

}  // namespace crossway::report
