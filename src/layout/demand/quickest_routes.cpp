// Many trips from one link share one search. A trip with few companions has a search of its own, which landmarks
// steer towards its end (A* with landmarks, after Goldberg and Harrelson).

#include "layout/demand/quickest_routes.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <tuple>
#include <utility>

namespace crossway::layout {
namespace {

constexpr std::size_t kLandmarks = 8;
/// A search in all directions costs about as much as this many that are steered.
constexpr std::size_t kTripsWorthATree = 6;
/// Landmarks cost two such searches each.
constexpr std::size_t kOriginsWorthLandmarks = 8 * kLandmarks;
constexpr std::size_t kSharesOfWork = 64;

/// Half of a usual step.
double bucket_width(const LinkGraph& graph) {
  std::vector<double> seconds;
  for (const LinkGraph::Step& step : graph.steps()) seconds.push_back(step.seconds);
  if (seconds.empty()) return 1;
  const auto middle = seconds.begin() + (std::ssize(seconds) / 2);
  std::ranges::nth_element(seconds, middle);
  return std::max(*middle / 2, 1e-3);
}

/// Dijkstra's search with buckets in place of a heap, whose branches would take most of the time. A bucket is in no
/// order, so a link is visited again if a quicker way to it turns up, and ties are settled by a rule.
class BucketSearch {
 public:
  BucketSearch(const LinkGraph& graph, double width)
      : graph_(&graph), buckets_per_second_(1 / width), labels_(graph.size()) {}

  /// Goes on until the ways to the ends of all `trips` are certain, or with none, to all links.
  /// `least_left` gives a time from a link to the end that falls by less than a step takes.
  void run(LinkId from, std::span<const Ends> trips, auto least_left) {
    reset();
    const double least = least_left(from);
    const auto bucket_of = [&](double seconds) {
      const auto last = static_cast<double>(labels_.size());
      return static_cast<std::size_t>(std::clamp((seconds - least) * buckets_per_second_, 0.0, last));
    };
    const auto reach = [&](LinkId link, LinkId previous, double seconds) {
      const double at_end = seconds + least_left(link);
      if (at_end == kForever) return;
      labels_[link] = {.seconds = seconds, .previous = previous, .is_open = true};
      const std::size_t bucket = std::max(present_, bucket_of(at_end));
      if (bucket >= used_) use_buckets(bucket + 1);
      buckets_[bucket].push_back(link);
    };
    const auto is_certain = [&](const Ends& trip) { return bucket_of(labels_[trip.to].seconds) <= present_; };
    for (reach(from, {}, 0); present_ < used_; ++present_) {
      // NOLINTNEXTLINE(modernize-loop-convert): the bucket grows meanwhile.
      for (std::size_t i = 0; i < buckets_[present_].size(); ++i) visit(buckets_[present_][i], reach);
      if (trips.empty()) continue;
      while (!trips.empty() && is_certain(trips.front())) trips = trips.subspan(1);
      if (trips.empty()) return;
    }
  }

  [[nodiscard]] double seconds_to(LinkId link) const { return labels_[link].seconds; }

  [[nodiscard]] std::vector<LinkId> route_to(LinkId end) {
    if (labels_[end].seconds == kForever) return {};
    backwards_.clear();
    for (LinkId link = end; link; link = labels_[link].previous) backwards_.push_back(link);
    return {backwards_.rbegin(), backwards_.rend()};
  }

 private:
  struct Label {
    double seconds = kForever;
    LinkId previous;
    bool is_open = false;
  };

  void visit(LinkId link, auto reach) {
    if (!std::exchange(labels_[link].is_open, false)) return;
    const double so_far = labels_[link].seconds;
    for (const LinkGraph::Step& step : graph_->steps_from(link)) {
      Label& next = labels_[step.to];
      const double total = so_far + step.seconds;
      if (total > next.seconds) continue;
      if (total < next.seconds) {
        reach(step.to, link, total);
      } else if (next.previous && so_far < total &&
                 std::tuple(so_far, link) < std::tuple(labels_[next.previous].seconds, next.previous)) {
        next.previous = link;  // A heap would have given this one first.
      }
    }
  }

  void use_buckets(std::size_t count) {
    used_ = count;
    if (buckets_.size() < count) buckets_.resize(count);
  }

  void reset() {
    for (std::vector<LinkId>& bucket : std::span(buckets_).first(used_)) {
      for (const LinkId link : bucket) labels_[link] = {};
      bucket.clear();
    }
    used_ = present_ = 0;
  }

  const LinkGraph* graph_;
  double buckets_per_second_;
  Table<LinkId, Label> labels_;
  std::vector<std::vector<LinkId>> buckets_;
  std::size_t used_ = 0;
  std::size_t present_ = 0;
  std::vector<LinkId> backwards_;
};

constexpr auto kUnsteered = [](LinkId /*link*/) { return 0.0; };

/// The times to and from a few links that lie far apart. By the triangle inequality they bound any trip from below.
class Landmarks {
 public:
  /// They are chosen among the ends of the trips, each the furthest from those before it.
  Landmarks(const LinkGraph& graph, double width, std::span<const Ends> trips) : times_(graph.size()) {
    const LinkGraph reversed = graph.reversed();
    BucketSearch outwards(graph, width);
    BucketSearch inwards(reversed, width);
    Table<LinkId, double> nearest(graph.size(), kForever);
    LinkId landmark = trips.front().from;
    for (std::size_t i = 0; i < kLandmarks; ++i) {
      outwards.run(landmark, {}, kUnsteered);
      inwards.run(landmark, {}, kUnsteered);
      for (const LinkId link : times_.ids()) {
        times_[link].at(2 * i) = -outwards.seconds_to(link);
        times_[link].at((2 * i) + 1) = inwards.seconds_to(link);
        nearest[link] = std::min({nearest[link], outwards.seconds_to(link), inwards.seconds_to(link)});
      }
      const auto remoteness = [&](const Ends& trip) { return nearest[trip.to] < kForever ? nearest[trip.to] : 0; };
      landmark = std::ranges::max(trips, {}, remoteness).to;
    }
  }

  /// For ever if there is surely no way.
  [[nodiscard]] double least_seconds(LinkId from, LinkId to) const {
    // Just short of the bound, so that every link of a tie is visited before the search ends.
    constexpr double kShort = 0.9999;
    double least = 0;
    // The difference of two infinities is not a number, which `max` passes over as its second argument.
    for (const auto [here, there] : std::views::zip(times_[from], times_[to])) least = std::max(least, here - there);
    return kShort * least;
  }

 private:
  Table<LinkId, std::array<double, 2 * kLandmarks>> times_;
};

}  // namespace

std::vector<std::vector<LinkId>> quickest_routes(const LinkGraph& graph, std::span<const Ends> trips,
                                                 const Workers& workers) {
  std::vector<std::span<const Ends>> origins;
  for (const auto group : trips | std::views::chunk_by([](Ends a, Ends b) { return a.from == b.from; })) {
    origins.emplace_back(group);
  }
  const auto has_few = [](std::span<const Ends> group) { return group.size() < kTripsWorthATree; };
  const double width = bucket_width(graph);
  std::optional<Landmarks> landmarks;
  if (std::cmp_greater_equal(std::ranges::count_if(origins, has_few), kOriginsWorthLandmarks)) {
    landmarks.emplace(graph, width, trips);
  }

  std::vector<std::vector<LinkId>> routes(trips.size());
  const std::size_t shares = std::min(kSharesOfWork, origins.size());
  workers.parallel_for(shares, [&](std::size_t share) {
    BucketSearch search(graph, width);
    for (std::size_t i = share; i < origins.size(); i += shares) {
      const bool is_steered = landmarks && has_few(origins[i]);
      if (!is_steered) search.run(origins[i].front().from, origins[i], kUnsteered);
      for (const Ends& trip : origins[i]) {
        if (is_steered) {
          search.run(trip.from, {&trip, 1}, [&](LinkId link) { return landmarks->least_seconds(link, trip.to); });
        }
        routes[static_cast<std::size_t>(&trip - trips.data())] = search.route_to(trip.to);
      }
    }
  });
  return routes;
}

}  // namespace crossway::layout
