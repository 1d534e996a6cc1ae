#include "traffic/districts.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>
#include <queue>
#include <tuple>

#include "traffic/kinematics.hpp"

namespace crossway::traffic {
namespace {

constexpr int kLeastBands = 8;
constexpr std::size_t kLeastTracks = 1024;
constexpr std::size_t kMostDistricts = 64;
constexpr int kNoBand = -1;

double look_on(const Site& site) {
  constexpr double kAtAnySpeed = 100;
  constexpr double kSeconds = 8;
  double limit = 0;
  for (const Track& track : site.tracks) limit = std::max(limit, track.is_lane() ? track.speed_limit : 0);
  double look = kAtAnySpeed + (kSeconds * limit);
  for (const VehicleType& type : site.types) {
    const double speed = std::min(type.max_speed, limit * type.speed_factor.high);
    look = std::max(look,
                    stopping_distance(speed, kEasyBrakingShare * std::min(type.braking, kHardBraking)) + (1.5 * speed));
  }
  return look;
}

/// Junctions, and how far apart they are. Those whose tracks share a zone or a crossing are neighbours too.
class JunctionGraph {
 public:
  explicit JunctionGraph(const Site& site) : site_(&site), ways_(site.junctions.size() + site.links.size()) {
    for (const LinkId id : site.links.ids()) {
      const Link& link = site.links[id];
      double metres = kForever;
      for (const TrackId lane : link.lanes) metres = std::min(metres, site.tracks[lane].length());
      if (link.from) join(link.from.index, {.to = end_of(id), .metres = metres});
    }
    Table<CrossingId, TrackId> last_over(site.crossings.size());
    for (const auto& passages : site.clearance.passages) {
      for (const TrackId track : passages.ids()) join_to_rivals(track, passages[track], last_over);
    }
  }

  /// The junction that a track leads to or through. A link that leads to none has one of its own.
  [[nodiscard]] std::size_t node_of(TrackId id) const {
    const Track& track = site_->tracks[id];
    if (track.is_lane()) return end_of(track.link);
    return track.junction ? track.junction.index : end_of(site_->tracks[track.to].link);
  }

  /// By node. Each connected part is peeled from a far end, which makes its bands many and small.
  [[nodiscard]] std::vector<int> peel(double look) const {
    std::vector<int> trial(ways_.size(), kNoBand);
    std::vector<int> bands = trial;
    int count = 0;
    for (std::size_t node = 0; node < ways_.size(); ++node) {
      if (bands[node] != kNoBand || (ways_[node].empty() && node >= site_->junctions.size())) continue;
      int unused = 0;
      peel_from(peel_from(node, look, trial, unused), look, bands, count);
    }
    std::ranges::replace(bands, kNoBand, 0);
    return bands;
  }

 private:
  struct Way {
    std::size_t to = 0;
    double metres = 0;
    bool by_zone = false;
    bool operator==(const Way&) const = default;
  };

  [[nodiscard]] std::size_t end_of(LinkId link) const {
    return site_->links[link].to ? site_->links[link].to.index : site_->junctions.size() + link.index;
  }

  void join(std::size_t from, Way way) {
    if (from == way.to || std::ranges::contains(ways_[from], way)) return;
    ways_[from].push_back(way);
    ways_[way.to].push_back({.to = from, .metres = way.metres, .by_zone = way.by_zone});
  }

  void join_to_rivals(TrackId track, const Passage& passage, Table<CrossingId, TrackId>& last_over) {
    const std::size_t own = node_of(track);
    for (const Zone& zone : passage.zones) join(own, {.to = node_of(zone.other), .by_zone = true});
    for (const CrossingZone& zone : passage.crossings) {
      if (last_over[zone.crossing]) join(own, {.to = node_of(last_over[zone.crossing]), .by_zone = true});
      last_over[zone.crossing] = track;
    }
  }

  /// Those without a band that lie within a look of `front`, with any one link and any one zone left out of the count.
  [[nodiscard]] std::vector<std::size_t> next_to(const std::vector<std::size_t>& front, double look,
                                                 const std::vector<int>& bands) const {
    constexpr unsigned kLink = 1;
    constexpr unsigned kZone = 2;
    using Visit = std::tuple<double, unsigned, std::size_t>;  // Metres, what was left out, and where.
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> open;
    std::vector<std::bitset<4>> seen(ways_.size());
    std::vector<std::size_t> found;
    for (const std::size_t node : front) open.emplace(0, 0, node);
    while (!open.empty()) {
      const auto [metres, left_out, node] = open.top();
      open.pop();
      if (seen[node][left_out]) continue;
      if (seen[node].none() && bands[node] == kNoBand) found.push_back(node);
      seen[node].set(left_out);
      for (const Way& way : ways_[node]) {
        if (bands[way.to] != kNoBand) continue;
        const unsigned kind = way.by_zone ? kZone : kLink;
        if ((left_out & kind) == 0) open.emplace(metres, left_out | kind, way.to);
        if (!way.by_zone && metres + way.metres < look) open.emplace(metres + way.metres, left_out, way.to);
      }
    }
    return found;
  }

  /// Returns a node of the last band.
  std::size_t peel_from(std::size_t start, double look, std::vector<int>& bands, int& count) const {
    std::size_t last = start;
    for (std::vector<std::size_t> front{start}; !front.empty(); front = next_to(front, look, bands)) {
      for (const std::size_t node : front) bands[node] = count;
      last = front.back();
      ++count;
    }
    return last;
  }

  const Site* site_;
  std::vector<std::vector<Way>> ways_;
};

/// The first band of each district. They have about equal weights, and are a multiple of four so that two threads
/// have equal work.
std::vector<int> cut_into_districts(std::vector<double> weights, std::size_t tracks) {
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  for (std::size_t count = std::min(kMostDistricts, tracks / kLeastTracks) / 4 * 4; count > 0; count -= 4) {
    std::vector<int> firsts{0};
    for (std::size_t district = 1; district < count; ++district) {
      const double share = weights.back() * static_cast<double>(district) / static_cast<double>(count);
      auto last = std::ranges::lower_bound(weights, share);
      if (last != weights.begin() && share - *std::prev(last) < *last - share) --last;
      firsts.push_back(static_cast<int>(last - weights.begin()) + 1);
    }
    // The first and the last part no others, so they may be thin.
    const auto is_thin = [](int first, int next) { return next - first < kLeastBands; };
    if (std::adjacent_find(firsts.begin() + 1, firsts.end(), is_thin) == firsts.end() &&
        std::cmp_less(firsts.back(), weights.size()))
      return firsts;
  }
  return {0};
}

void pad_to(std::size_t multiple, std::vector<TrackId>& places) {
  places.resize((places.size() + multiple - 1) / multiple * multiple);
}

/// Fills in the bands, sorts `order` by them, and returns the first of each district.
std::vector<int> share_out(const Site& site, Districts& districts, std::vector<TrackId>& order) {
  if (site.tracks.size() < 4 * kLeastTracks) return {0};
  const JunctionGraph graph(site);
  const std::vector<int> bands = graph.peel(districts.look);
  Table<TrackId, std::size_t> nodes;
  for (const TrackId track : order) nodes.add(graph.node_of(track));
  std::vector<double> weights;
  for (const TrackId track : order) {
    const int band = bands[nodes[track]];
    if (std::cmp_greater_equal(band, weights.size())) weights.resize(band + 1);
    // Most of the work is at junctions.
    weights[band] += site.tracks[track].is_lane() ? 0 : 1;
  }
  std::vector<int> firsts = cut_into_districts(std::move(weights), order.size());
  if (firsts.size() == 1) return firsts;
  for (const TrackId track : order) districts.band_of[track] = bands[nodes[track]];
  std::ranges::sort(order, {}, [&](TrackId id) { return std::tuple(districts.band_of[id], nodes[id], id); });
  return firsts;
}

}  // namespace

Districts::Districts(const Site& site)
    : look(look_on(site)), all(1), band_of(site.tracks.size()), place_of(site.tracks.size()) {
  std::vector<TrackId> order(std::from_range, site.tracks.ids());
  const std::vector<int> firsts = share_out(site, *this, order);
  int band = 0;
  for (const TrackId track : order) {
    if (std::exchange(band, band_of[track]) != band_of[track]) pad_to(64, track_at);
    while (all.size() < firsts.size() && band >= firsts[all.size()]) {
      pad_to(kBlock, track_at);
      all.back().end_block = blocks();
      all.push_back({.first_block = blocks()});
    }
    place_of[track] = static_cast<std::uint32_t>(track_at.size());
    track_at.push_back(track);
  }
  pad_to(kBlock, track_at);
  all.back().end_block = blocks();
}

}  // namespace crossway::traffic
