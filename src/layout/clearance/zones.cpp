// Turns the touches between sweeps into zones. Where one body simply follows the other, no zone is needed: the touch
// only tells how much slack the follower must leave.

#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "layout/clearance/meetings.hpp"
#include "layout/clearance/steps.hpp"
#include "layout/clearance/touching.hpp"
#include "site/rider_files.hpp"

namespace crossway::layout {
namespace {

constexpr double kOneZone = 3;
// A body that waits at the very start of one sweep is still within the zones at the end of the one before.
constexpr double kOverrun = 0.02;
constexpr double kFollowingRange = 40;
// On the inside of a bend, riders at the kerb are closer together than their positions say.
constexpr double kRidersInBend = 2;
constexpr TouchingRegion kNowhere{.difference = {.from = kForever, .to = -kForever}};

/// A way from one track to another, along which a follower sees its leader.
struct Relation {
  double offset = 0;     ///< Where the second track starts, measured along the first.
  bool certain = false;  ///< No vehicle on either track has a choice between here and there.
};

struct Onward {
  TrackId track;
  Relation relation;
};

void list_onward(const Site& site, Onward from, double range, int depth, std::vector<Onward>& found) {
  found.push_back(from);
  const Track& track = site.tracks[from.track];
  const double offset = from.relation.offset + track.length();
  if (offset > range || depth > 8) return;
  if (!track.is_lane()) {
    list_onward(site, {.track = track.to, .relation = {.offset = offset, .certain = depth == 0}}, range, depth + 1,
                found);
  }
  for (const TrackId exit : track.exits) {
    const Relation relation{.offset = offset, .certain = from.relation.certain};
    list_onward(site, {.track = exit, .relation = relation}, range, depth + 1, found);
  }
}

void add_region(std::vector<TouchingRegion>& regions, const TouchingRegion& region) {
  const auto close = [](Span x, Span y) { return x.from <= y.to + kOneZone && y.from <= x.to + kOneZone; };
  const auto grow = [](Span& x, Span y) { x = {.from = std::min(x.from, y.from), .to = std::max(x.to, y.to)}; };
  const auto found = std::ranges::find_if(
      regions, [&](const TouchingRegion& old) { return close(old.a, region.a) && close(old.b, region.b); });
  if (found == regions.end()) {
    regions.push_back(region);
    return;
  }
  grow(found->a, region.a);
  grow(found->b, region.b);
  grow(found->difference, region.difference);
}

/// Where one follows the other within the least gap, which takes neither a zone nor slack.
TouchingRegion close_behind(Relation way, const SizeClass& mine, const SizeClass& theirs) {
  const Span anywhere{.from = -kForever, .to = kForever};
  const double gap = kLeastGap - kOverrun;
  return {.a = anywhere,
          .b = anywhere,
          .difference = {.from = way.offset - theirs.tail() - mine.nose() - gap,
                         .to = way.offset + mine.tail() + theirs.nose() + gap}};
}

void mix_in(std::uint64_t& hash, auto... values) {
  ((hash = scramble(hash ^ std::bit_cast<std::uint64_t>(static_cast<double>(values)))), ...);
}

std::uint64_t hash_of(const Site& site, const Sweep& sweep) {
  std::uint64_t hash = 0;
  mix_in(hash, site.clearance.sizes[sweep.size].length, rides_in_files(site, sweep.size));
  // The binding stops compiling when a piece gains a member.
  for (const auto& [box, span, height, straight, beyond, aside] : sweep.pieces) {
    mix_in(hash, box.centre.x, box.centre.y, box.axis.x, box.axis.y, box.half_length, box.half_width, span.from,
           span.to, height, straight, beyond, aside);
  }
  return hash;
}

struct Met {
  std::size_t other = 0;
  std::uint64_t key = 0;
  Meeting meeting;
};

class Search {
 public:
  Search(const Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index, const Meetings* known)
      : site_(&site), sweeps_(&sweeps), index_(&index), known_(known), onward_(site.tracks.size()) {
    for (const TrackId id : site.tracks.ids()) {
      const Onward itself{.track = id, .relation = {.certain = true}};
      list_onward(site, itself, site.tracks[id].length() + kFollowingRange, 0, onward_[id]);
    }
    if (!known) return;
    hashes_.reserve(sweeps.size());
    for (const Sweep& sweep : sweeps) hashes_.push_back(hash_of(site, sweep));
  }

  /// Those that come to nothing are listed only to be remembered.
  [[nodiscard]] std::vector<Met> of(std::size_t a) const {
    std::vector<Met> all;
    for (const std::size_t b : index_->neighbours(a, a)) {
      Met met = meet(a, b);
      const Meeting& meeting = met.meeting;
      if (known_ || !meeting.regions.empty() || meeting.slack > 0 || meeting.other_slack > 0)
        all.push_back(std::move(met));
    }
    return all;
  }

 private:
  [[nodiscard]] std::vector<Relation> relations(TrackId a, TrackId b) const {
    std::vector<Relation> found;
    for (const Onward& onward : onward_[a]) {
      if (onward.track == b) found.push_back(onward.relation);
    }
    for (const Onward& onward : onward_[b]) {
      if (onward.track == a) found.push_back({.offset = -onward.relation.offset, .certain = onward.relation.certain});
    }
    return found;
  }

  [[nodiscard]] bool leads_into_exit_of(TrackId track, TrackId movement) const {
    return std::ranges::contains(onward_[track], site_->tracks[movement].to, &Onward::track);
  }

  /// Whether following along `relation` keeps these two apart, given slack that it then notes.
  static bool follows(Relation relation, double apart, const SizeClass& mine, const SizeClass& theirs, double spare,
                      Meeting& meeting) {
    const double ahead = relation.offset + apart;
    const SizeClass& leader = ahead > 0 ? theirs : mine;
    const double gap = std::abs(ahead) - leader.tail() - (ahead > 0 ? mine : theirs).nose();
    if (gap > (relation.certain ? (2 * leader.length) + 8 : (0.35 * leader.length) + kLeastGap + spare)) return false;
    double& slack = ahead > 0 ? meeting.other_slack : meeting.slack;
    slack = std::max(slack, gap - kLeastGap);
    return true;
  }

  [[nodiscard]] Met meet(std::size_t a, std::size_t b) const {
    const Sweep& mine = (*sweeps_)[a];
    const Sweep& theirs = (*sweeps_)[b];
    const std::vector<Relation> ways = relations(mine.track, theirs.track);
    const auto& sizes = site_->clearance.sizes;
    const double spare = rides_in_files(*site_, mine.size) || rides_in_files(*site_, theirs.size) ? kRidersInBend : 0;
    TouchingRegion settled = ways.empty() ? kNowhere : close_behind(ways.front(), sizes[mine.size], sizes[theirs.size]);
    const SweepIndex::Filter filter{.skip_in_line = std::ranges::any_of(ways, &Relation::certain),
                                    .a_beyond = ways.empty() && leads_into_exit_of(theirs.track, mine.track),
                                    .b_beyond = ways.empty() && leads_into_exit_of(mine.track, theirs.track),
                                    .known = &settled};
    std::uint64_t key = 0;
    if (known_) {
      key = scramble(hashes_[a]) ^ hashes_[b];
      mix_in(key, filter.a_beyond, filter.b_beyond);
      for (const Relation way : ways) mix_in(key, way.offset, way.certain);
      if (const Meeting* meeting = known_->find(key)) return {.other = b, .key = key, .meeting = *meeting};
    }
    Meeting meeting;
    std::vector<TouchingRegion> scattered;
    index_->for_each_touch(a, b, filter, [&](Span x, Span y) {
      const double apart = (y.from + y.to - x.from - x.to) / 2;
      for (const Relation way : ways) {
        if (follows(way, apart, sizes[mine.size], sizes[theirs.size], spare, meeting)) return;
      }
      add_region(scattered, {.a = x, .b = y, .difference = {.from = x.from - y.to, .to = x.to - y.from}});
      if (ways.empty()) settled = scattered.front();
    });
    for (const TouchingRegion& region : scattered) add_region(meeting.regions, region);
    return {.other = b, .key = key, .meeting = std::move(meeting)};
  }

  const Site* site_;
  const std::vector<Sweep>* sweeps_;
  const SweepIndex* index_;
  const Meetings* known_;
  Table<TrackId, std::vector<Onward>> onward_;
  std::vector<std::uint64_t> hashes_;  ///< Of each sweep, if meetings are remembered.
};

Zone zone_against(const Sweep& other, Span mine, Span theirs, double lead) {
  return {.start = static_cast<float>(mine.from),
          .end = static_cast<float>(mine.to + kOverrun),
          .other = other.track,
          .other_size = other.size,
          .other_start = static_cast<float>(theirs.from),
          .other_end = static_cast<float>(theirs.to + kOverrun),
          .lead = static_cast<float>(lead)};
}

}  // namespace

void find_zones(Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index, const Workers& workers,
                Meetings* known) {
  const Search search(site, sweeps, index, known);
  std::vector<std::vector<Met>> meetings(sweeps.size());
  workers.parallel_for(sweeps.size(), [&](std::size_t i) { meetings[i] = search.of(i); });

  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    Passage& mine = site.clearance.passages[sweeps[i].size][sweeps[i].track];
    for (const auto& [index_of_other, key, meeting] : meetings[i]) {
      if (known) known->keep(key, meeting);
      const Sweep& other = sweeps[index_of_other];
      Passage& theirs = site.clearance.passages[other.size][other.track];
      mine.slack = std::max(mine.slack, meeting.slack);
      theirs.slack = std::max(theirs.slack, meeting.other_slack);
      for (const TouchingRegion& region : meeting.regions) {
        mine.zones.push_back(zone_against(other, region.a, region.b, region.difference.from));
        theirs.zones.push_back(zone_against(sweeps[i], region.b, region.a, -region.difference.to));
      }
    }
  }
}

}  // namespace crossway::layout
