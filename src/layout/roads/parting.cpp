// A map draws each carriageway as a line, so that two which run side by side often overlap once they have their widths,
// and those that fork always do. Both move aside, right up to their junction, and the lesser moves the further.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "layout/roads/passes.hpp"
#include "layout/walks/grid.hpp"

namespace crossway::layout::roads {
namespace {

constexpr double kStep = 2.5;
constexpr double kGap = 0.5;        // Between two kerbs.
constexpr double kSlack = 0.2;      // Less of a gap will do, by this much.
constexpr double kParallel = 0.82;  // The cosine of 35 degrees.
constexpr double kHeadroom = 4.5;
constexpr double kShortestRun = 20;  // A junction takes in an overlap that is shorter.
constexpr double kCrossing = 1.5;    // Roads that are this far to both sides of each other cross.
constexpr double kNearEnd = 8;
constexpr double kSteepestSwerve = 0.3;
constexpr double kWidestKerb = 12;
constexpr int kRoundsForAll = 2;  // After these, only the streets that touch others are looked at.
constexpr int kRounds = 8;

double width_of(const Street& street) { return street.start.left.kerb + street.start.right.kerb; }

/// The share of an overlap that `own` gives up. The shares even out in later rounds, as the lesser may be hemmed in.
double share_of(const Street& own, const Street& other, int round) {
  if (own.road().in_roundabout || other.road().in_roundabout) return own.road().in_roundabout ? 0 : 1;
  const auto stiffness = [&](const Street& street, const Street& beside) {
    return std::pow(width_of(street) * (street.road().priority > beside.road().priority ? 2 : 1),
                    std::max(0, 3 - round));
  };
  return stiffness(other, own) / (stiffness(own, other) + stiffness(other, own));
}

/// Another street, straight across from a sample of this one.
struct Sighting {
  std::size_t street = 0;
  std::size_t sample = 0;
  double left = 0;
  double cosine = 0;  ///< Of the angle between the two.
};

/// How far apart two axes must be, with the other on `side`.
double spacing(const Street& own, const Street& other, double side, double cosine) {
  const double facing = (side * cosine > 0 ? other.start.right : other.start.left).kerb;
  return (side > 0 ? own.start.left : own.start.right).kerb + ((facing + kGap) / std::abs(cosine));
}

/// Where streets follow each other, or one meets a ring, their junction keeps them apart.
bool are_joined(const Street& own, double station, const Street& other, double other_station, double cosine) {
  const auto from_end = [](const Arm& arm, double at) { return arm.is_end() ? arm.street->axis.length() - at : at; };
  for (const Arm* a : {&own.start, &own.end}) {
    for (const Arm* b : {&other.start, &other.end}) {
      if (a->junction != b->junction) continue;
      const bool follows = (a->is_end() == b->is_end()) == (cosine < 0);
      if (follows && std::max(from_end(*a, station), from_end(*b, other_station)) < kNearEnd) return true;
      if (other.road().in_roundabout) return true;
    }
  }
  return false;
}

std::size_t samples_of(const Street& street) { return 1 + static_cast<std::size_t>(street.axis.length() / kStep); }

double station_of(const Street& street, std::size_t sample) {
  return street.axis.length() * (static_cast<double>(sample) + 0.5) / static_cast<double>(samples_of(street));
}

void spread(std::vector<double>& pushes) {
  const double fall = kSteepestSwerve * kStep;
  for (std::size_t i = 1; i < pushes.size(); ++i) pushes[i] = std::max(pushes[i], pushes[i - 1] - fall);
  for (std::size_t i = pushes.size() - 1; i-- > 0;) pushes[i] = std::max(pushes[i], pushes[i + 1] - fall);
}

/// The faster the road, the gentler its swerves.
void smooth(std::vector<double>& shifts, double speed) {
  for (int pass = std::clamp(static_cast<int>(speed * speed / 16), 6, 60); pass > 0; --pass) {
    double before = shifts.front();
    for (std::size_t i = 1; i + 1 < shifts.size(); ++i) {
      before = std::exchange(shifts[i], (before + (2 * shifts[i]) + shifts[i + 1]) / 4);
    }
  }
}

Path shifted(const Street& street, const std::vector<double>& shifts) {
  const auto at_end = [&](std::size_t last, std::size_t next) { return (1.5 * shifts[last]) - (shifts[next] / 2); };
  const std::size_t last = shifts.size() - 1;
  const std::size_t inner = std::min<std::size_t>(1, last);
  Points points{beside(street.axis, 0, at_end(0, inner)).point};
  for (std::size_t i = 0; i <= last; ++i) points.push_back(beside(street.axis, station_of(street, i), shifts[i]).point);
  points.push_back(beside(street.axis, street.axis.length(), at_end(last, last - inner)).point);
  return Path(simplified(points));
}

class Parter {
 public:
  Parter(const Plan& plan, std::span<Street* const> streets, int round)
      : far_sign_(plan.far_sign()), round_(round), streets_(streets) {
    for (std::size_t i = 0; i < streets.size(); ++i) {
      const Points& points = streets[i]->axis.points();
      for (std::size_t j = 1; j < points.size(); ++j) {
        grid_.add(pieces_.size(), walks::box_along({points[j - 1], points[j]}, width_of(*streets[i])));
        pieces_.emplace_back(i, j);
      }
    }
  }

  /// How far to the left each sample of a street should move. Empty if it overlaps nothing.
  [[nodiscard]] std::vector<double> shifts_of(std::size_t index) const {
    const Street& street = *streets_[index];
    std::vector<Sighting> seen;
    for (std::size_t i = 0; i < samples_of(street); ++i) look_across(index, i, seen);
    if (seen.empty()) return {};
    std::ranges::stable_sort(seen, {}, &Sighting::street);
    std::vector<double> leftwards(samples_of(street));
    std::vector<double> rightwards(samples_of(street));
    for (std::size_t first = 0, next = 1; first < seen.size(); first = next++) {
      const auto runs_on = [&](const Sighting& a, const Sighting& b) {
        return a.street == b.street && b.sample <= a.sample + 2;
      };
      while (next < seen.size() && runs_on(seen[next - 1], seen[next])) ++next;
      const auto run = std::span(seen).subspan(first, next - first);
      if (const double side = side_of(index, run); side != 0)
        push(street, run, side, side > 0 ? rightwards : leftwards);
    }
    spread(leftwards);
    spread(rightwards);
    std::ranges::transform(leftwards, rightwards, leftwards.begin(), std::minus{});
    smooth(leftwards, street.road().speed_limit);
    return leftwards;
  }

 private:
  void look_across(std::size_t index, std::size_t sample, std::vector<Sighting>& seen) const {
    const Street& own = *streets_[index];
    const double station = station_of(own, sample);
    const Pose pose = beside(own.axis, station, 0);
    const walks::Segment across{pose.moved(0, std::min(kWidestKerb, own.start.left.kerb) + 1).point,
                                pose.moved(0, -std::min(kWidestKerb, own.start.right.kerb) - 1).point};
    for (const std::uint32_t piece : grid_.near(across, 0)) {
      const auto [number, end] = pieces_[piece];
      if (number == index) continue;
      const Street& other = *streets_[number];
      const walks::Segment line{other.axis.points()[end - 1], other.axis.points()[end]};
      const double before = dot(line.from.xy() - pose.point.xy(), pose.heading);
      const double after = dot(line.to.xy() - pose.point.xy(), pose.heading);
      if ((before > 0) == (after > 0)) continue;
      const double share = before / (before - after);
      const double cosine = dot(line.direction(), pose.heading);
      if (std::abs(cosine) < kParallel || std::abs(line.at(share).z - pose.point.z) > kHeadroom) continue;
      const double left = cross(pose.heading, line.at(share).xy() - pose.point.xy());
      if (std::abs(left) > spacing(own, other, left, cosine) + kSlack) continue;
      if (are_joined(own, station, other, other.axis.stations()[end - 1] + (share * line.length()), cosine)) continue;
      seen.push_back({.street = number, .sample = sample, .left = left, .cosine = cosine});
    }
  }

  /// 1 if the other street belongs on the left, -1 if on the right, and 0 if the two are best left as they are.
  [[nodiscard]] double side_of(std::size_t index, std::span<const Sighting> run) const {
    const Street& own = *streets_[index];
    const double length = station_of(own, run.back().sample) - station_of(own, run.front().sample) + kStep;
    const double shorter = std::min(own.axis.length(), streets_[run.front().street]->axis.length());
    const auto [right, left] = std::ranges::minmax(run, {}, &Sighting::left);
    const bool stays_beside = length > 0.7 * shorter && left.left - right.left < kSteepestSwerve * length;
    if ((length < kShortestRun && !stays_beside) || (right.left < -kCrossing && left.left > kCrossing)) return 0;
    if (std::abs(left.left + right.left) > kSlack) return std::copysign(1, left.left + right.left);
    // They were drawn on top of each other.
    if (left.cosine < 0) return far_sign_;
    return index < left.street ? 1 : -1;
  }

  void push(const Street& own, std::span<const Sighting> run, double side, std::vector<double>& pushes) const {
    const Street& other = *streets_[run.front().street];
    const double share = share_of(own, other, round_);
    for (const Sighting& at : run) {
      const double overlap = spacing(own, other, side, at.cosine) - (side * at.left);
      pushes[at.sample] = std::max(pushes[at.sample], share * overlap);
    }
  }

  double far_sign_;
  int round_;
  std::span<Street* const> streets_;
  std::vector<std::pair<std::size_t, std::size_t>> pieces_;  ///< A street, and the point at which the piece ends.
  walks::Grid grid_;
};

}  // namespace

void part_streets(Plan& plan) {
  std::vector<Street*> streets;
  for (Street& street : plan.streets) {
    if (street.is_mapped && !street.drawn && street.carries_vehicles()) streets.push_back(&street);
  }
  for (int round = 0; round < kRounds; ++round) {
    const Parter parter(plan, streets, round);
    std::vector<std::pair<Street*, Path>> moved;
    std::vector<Street*> crowded;
    for (std::size_t i = 0; i < streets.size(); ++i) {
      const std::vector<double> shifts = parter.shifts_of(i);
      if (!shifts.empty() || round < kRoundsForAll) crowded.push_back(streets[i]);
      if (std::ranges::none_of(shifts, [](double shift) { return std::abs(shift) > kSlack; })) continue;
      moved.emplace_back(streets[i], shifted(*streets[i], shifts));
    }
    if (moved.empty()) return;
    for (auto& [street, axis] : moved) {
      if (axis.length() > street->axis.length() / 2) street->axis = std::move(axis);
    }
    streets = std::move(crowded);
  }
}

}  // namespace crossway::layout::roads
