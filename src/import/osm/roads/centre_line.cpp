// A mapped line is straight runs and corners. Layout rounds the corners, so each needs room for its arc.

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

using Line = std::vector<Vec2>;

constexpr double kNoise = 0.15;
constexpr double kSharpest = 110 * kDegree;
constexpr double kLeastSpacing = 0.7;

/// Douglas and Peucker's way.
Line simplified(const std::vector<Vec3>& points) {
  Line kept{points.front().xy()};
  std::vector<std::size_t> ends{points.size() - 1};
  for (std::size_t from = 0; !ends.empty();) {
    const Path chord(std::array{points[from], points[ends.back()]});
    std::size_t worst = from;
    double most = kNoise;
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      const double miss = distance(points[i].xy(), chord.at(chord.project(points[i].xy())).xy());
      if (miss > most) std::tie(worst, most) = std::pair(i, miss);
    }
    if (worst != from) {
      ends.push_back(worst);
    } else {
      from = ends.back();
      ends.pop_back();
      kept.push_back(points[from].xy());
    }
  }
  return kept;
}

double bend_at(const Line& line, std::size_t i) {
  return i == 0 || i + 1 == line.size() ? 0 : turn_between(line[i] - line[i - 1], line[i + 1] - line[i]);
}

/// How much of each of its runs a corner takes with an arc of this radius.
double tangent_at(const Line& line, std::size_t i, double radius) {
  return radius * std::tan(std::min(std::abs(bend_at(line, i)), 170 * kDegree) / 2);
}

/// What the run after point `i` has left over when both its corners have that radius.
double spare_after(const Line& line, std::size_t i, double radius) {
  return distance(line[i], line[i + 1]) - tangent_at(line, i, radius) - tangent_at(line, i + 1, radius);
}

/// A hairpin that is one corner becomes two, which can be moved apart.
Line blunted(const Line& line, double radius) {
  Line result{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (std::abs(bend_at(line, i)) <= kSharpest) {
      result.push_back(line[i]);
      continue;
    }
    const double cut = std::min({radius / 2, distance(line[i], line[i - 1]) / 3, distance(line[i], line[i + 1]) / 3});
    for (const Vec2 neighbour : {line[i - 1], line[i + 1]})
      result.push_back(line[i] + (unit(neighbour - line[i]) * cut));
  }
  return result;
}

/// Two corners that are too close become one, or move apart if they make a hairpin.
void make_room(Line& line, std::size_t i, double lack) {
  const auto erase = [&](std::size_t index) { line.erase(line.begin() + static_cast<std::ptrdiff_t>(index)); };
  if (i == 0 || i + 2 == line.size()) {
    // A corner by an end moves away from it, or goes if it is slight or has nowhere to move.
    const std::size_t corner = i == 0 ? 1 : i;
    const Vec2 inner = line[i == 0 ? 2 : i - 1];
    const double move = std::max(lack / 2, kLeastSpacing);
    if (distance(line[corner], inner) > 2 * move) {
      line[corner] = line[corner] + (unit(inner - line[corner]) * move);
    } else {
      erase(corner);
    }
  } else if (std::abs(bend_at(line, i) + bend_at(line, i + 1)) > kSharpest) {
    const Vec2 apart = unit(line[i + 1] - line[i]) * (std::min(lack / 2, 1.0) + 0.05);
    line[i] = line[i] - apart;
    line[i + 1] = line[i + 1] + apart;
  } else {
    const double first = std::abs(bend_at(line, i));
    const double second = std::abs(bend_at(line, i + 1));
    line[i] = line[i] + ((line[i + 1] - line[i]) * (second / (first + second)));
    erase(i + 1);
  }
}

void relax(Line& line, double radius) {
  std::size_t i = 0;
  for (std::size_t budget = 40 * line.size(); budget > 0 && i + 1 < line.size() && line.size() > 2;) {
    const double spare = spare_after(line, i, radius);
    if (spare >= 0) {
      ++i;
      continue;
    }
    make_room(line, i, -spare);
    i -= std::min<std::size_t>(i, 2);
    --budget;
  }
}

}  // namespace

std::vector<Vec2> eased(const Path& line, double least_radius) {
  Line corners = blunted(simplified(line.points()), least_radius);
  relax(corners, least_radius);
  return corners;
}

}  // namespace crossway::osm::roads
