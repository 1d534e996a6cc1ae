// Turns the touches between sweeps into zones. Where one body simply follows the other, no zone is needed: the touch
// only tells how much slack the follower must leave.

#include <algorithm>

#include "layout/clearance/digest.hpp"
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
// What one batch of sweeps has worked out, the next can look up.
constexpr std::size_t kBatch = 128;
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

struct Met {
  std::size_t other = 0;
  std::uint64_t key = 0;
  Meeting meeting;
  bool is_worth_keeping = true;
};

class Search {
 public:
  Search(const Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index, const Meetings& known)
      : site_(&site), sweeps_(&sweeps), index_(&index), known_(&known), onward_(site.tracks.size()) {
    std::vector<Onward> onward;
    for (const TrackId id : site.tracks.ids()) {
      const Onward itself{.track = id, .relation = {.certain = true}};
      onward.clear();
      list_onward(site, itself, site.tracks[id].length() + kFollowingRange, 0, onward);
      onward_[id] = onward;
    }
    hashes_.reserve(sweeps.size());
    for (const Sweep& sweep : sweeps) {
      std::uint64_t hash = index.hash_of(hashes_.size());
      mix_in(hash, site.clearance.sizes[sweep.size].length, rides_in_files(site, sweep.size));
      hashes_.push_back(hash);
    }
  }

  /// Those that come to nothing are listed only to be remembered.
  void list(std::size_t a, std::vector<Met>& all) const {
    all.clear();
    for (const std::size_t b : index_->neighbours(a, a)) {
      Met met = meet(a, b);
      if (met.is_worth_keeping) all.push_back(std::move(met));
    }
  }

 private:
  [[nodiscard]] std::vector<Relation> relations(const Sweep& a, const Sweep& b) const {
    std::vector<Relation> found;
    const auto add = [&](double offset, bool certain) {
      found.push_back({.offset = a.is_shared && b.is_shared ? rounded(offset) : offset, .certain = certain});
    };
    for (const Onward& onward : onward_[a.track]) {
      if (onward.track == b.track) add(onward.relation.offset, onward.relation.certain);
    }
    for (const Onward& onward : onward_[b.track]) {
      if (onward.track == a.track) add(-onward.relation.offset, onward.relation.certain);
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
    const std::vector<Relation> ways = relations(mine, theirs);
    const auto& sizes = site_->clearance.sizes;
    const double spare = rides_in_files(*site_, mine.size) || rides_in_files(*site_, theirs.size) ? kRidersInBend : 0;
    TouchingRegion settled = ways.empty() ? kNowhere : close_behind(ways.front(), sizes[mine.size], sizes[theirs.size]);
    const SweepIndex::Filter filter{.skip_in_line = std::ranges::any_of(ways, &Relation::certain),
                                    .a_beyond = ways.empty() && leads_into_exit_of(theirs.track, mine.track),
                                    .b_beyond = ways.empty() && leads_into_exit_of(mine.track, theirs.track),
                                    .known = &settled};
    // The meeting follows from the key alone, so it does not matter which pair with that key comes first.
    std::uint64_t key = scramble(hashes_[a]) ^ hashes_[b];
    const Vec3 shift = index_->shift_between(a, b);
    mix_in(key, shift.x, shift.y, shift.z, filter.a_beyond, filter.b_beyond);
    for (const Relation way : ways) mix_in(key, way.offset, way.certain);
    if (const Meeting* meeting = known_->find(key)) return {.other = b, .key = key, .meeting = *meeting};
    Meeting meeting;
    std::vector<TouchingRegion> scattered;
    const bool come_close = index_->for_each_touch(a, b, filter, [&](Span x, Span y) {
      const double apart = (y.from + y.to - x.from - x.to) / 2;
      for (const Relation way : ways) {
        if (follows(way, apart, sizes[mine.size], sizes[theirs.size], spare, meeting)) return;
      }
      add_region(scattered, {.a = x, .b = y, .difference = {.from = x.from - y.to, .to = x.to - y.from}});
      if (ways.empty()) settled = scattered.front();
    });
    for (const TouchingRegion& region : scattered) add_region(meeting.regions, region);
    return {.other = b, .key = key, .meeting = std::move(meeting), .is_worth_keeping = come_close};
  }

  const Site* site_;
  const std::vector<Sweep>* sweeps_;
  const SweepIndex* index_;
  const Meetings* known_;
  Table<TrackId, std::vector<Onward>> onward_;
  std::vector<std::uint64_t> hashes_;  ///< Of each sweep.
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

void add_meeting(Site& site, const Sweep& sweep, const Sweep& other, const Meeting& meeting) {
  Passage& mine = site.clearance.passages[sweep.size][sweep.track];
  Passage& theirs = site.clearance.passages[other.size][other.track];
  mine.slack = std::max(mine.slack, meeting.slack);
  theirs.slack = std::max(theirs.slack, meeting.other_slack);
  for (const TouchingRegion& region : meeting.regions) {
    mine.zones.push_back(zone_against(other, region.a, region.b, region.difference.from));
    theirs.zones.push_back(zone_against(sweep, region.b, region.a, -region.difference.to));
  }
}

}  // namespace

void find_zones(Site& site, const std::vector<Sweep>& sweeps, const SweepIndex& index, const Workers& workers,
                Meetings& known) {
  const Search search(site, sweeps, index, known);
  std::vector<std::vector<Met>> batch(kBatch);
  for (std::size_t first = 0; first < sweeps.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, sweeps.size() - first);
    workers.parallel_for(count, [&](std::size_t i) { search.list(first + i, batch[i]); });
    for (std::size_t i = 0; i < count; ++i) {
      const Sweep& sweep = sweeps[first + i];
      for (const Met& met : batch[i]) {
        known.keep(met.key, met.meeting);
        add_meeting(site, sweep, sweeps[met.other], met.meeting);
      }
      site.clearance.passages[sweep.size][sweep.track].zones.shrink_to_fit();
    }
  }
}

}  // namespace crossway::layout
