#include "layout/field/timing_streams.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "layout/field/legs.hpp"
#include "layout/signals/approaches.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

using Given = scenario::TimingSheet::Movement;
using Streams = std::vector<Stream>;

bool has_phase(const Given& control) { return !control.protected_in.empty() || !control.permitted_in.empty(); }

bool names_just(const Site& site, JunctionId junction, const std::string& name, const Stream& stream) {
  try {
    return std::ranges::is_permutation(movements_named(site, junction, name, {}), stream.movements);
  } catch (const InputError&) {
    return false;
  }
}

std::string plainest_name(const Site& site, const Legs& legs, const Stream& stream) {
  const std::string& road = site.links[stream.from].name;
  const auto leg = std::ranges::find(legs.approaches, stream.from, &Leg::link);
  const std::string by_compass = leg == legs.approaches.end() ? "" : compass_name(leg->bound, stream.turn);
  for (const std::string& name :
       {by_compass, std::format("{}:{}", road, scenario::kTurnNames.at(std::to_underlying(stream.turn)))}) {
    if (names_just(site, legs.junction, name, stream)) return name;
  }
  return road + ":" + site.links[stream.to].name;
}

Streams gather(const Site& site, const Legs& legs) {
  Streams streams;
  for (const TrackId id : site.junctions[legs.junction].movements) {
    const LinkId from = approach_of(site, id);
    const LinkId to = site.tracks[site.tracks[id].to].link;
    auto found = std::ranges::find_if(streams, [&](const Stream& each) { return each.from == from && each.to == to; });
    if (found == streams.end()) found = streams.insert(found, {.from = from, .to = to, .turn = site.tracks[id].turn});
    found->movements.push_back(id);
  }
  for (Stream& stream : streams) stream.name = plainest_name(site, legs, stream);
  return streams;
}

/// The links that a sheet's movement leads from and to. Synchro numbers the sharper of two turns to one side.
std::pair<LinkId, LinkId> links_of(const Draft& draft, const Legs& legs, const Given& given) {
  if (!given.from_road.empty()) return {draft.link_named(given.from_road, {}), draft.link_named(given.to_road, {})};
  const Leg* leg = legs.approach(given.bound);
  if (leg == nullptr) return {};
  int to_skip = given.name.ends_with('2') ? 1 : 0;
  for (const LegExit& exit : leg->exits) {
    if (exit.turn == given.turn && to_skip-- == 0) return {leg->link, exit.links.front()};
  }
  return {};
}

/// The stream with a phase that one without should go with: of its own approach, or else of the oncoming one.
const Stream* companion(const Site& site, const Streams& streams, const Stream& stream) {
  const Stream* best = nullptr;
  const auto merit = [&](const Stream& other) {
    const bool are_both_across =
        turns_across(site, stream.movements.front()) && turns_across(site, other.movements.front());
    return std::tuple(other.from == stream.from, are_both_across, other.turn == Turn::Straight,
                      other.turn == Turn::Left);
  };
  for (const Stream& other : streams) {
    if (!has_phase(other.control)) continue;
    if (other.from != stream.from && !are_opposite(site, stream.movements.front(), other.movements.front())) continue;
    if (best == nullptr || merit(other) > merit(*best)) best = &other;
  }
  return best;
}

void share_phases(const Site& site, const Streams& given, Stream& stream, const scenario::Signal& plan) {
  const Stream* other = companion(site, given, stream);
  std::vector<int>& numbers = stream.turn == Turn::Straight && other != nullptr && other->from == stream.from
                                  ? stream.control.protected_in
                                  : stream.control.permitted_in;
  if (other != nullptr && !stream.control.is_free) {
    numbers = other->control.protected_in;
    numbers.append_range(other->control.permitted_in);
    return;
  }
  // It is never stopped, or is a driveway that the sheet does not know.
  for (const scenario::Phase& phase : plan.phases) numbers.push_back(phase.number);
}

}  // namespace

Streams streams_of(const Draft& draft, JunctionId junction, const scenario::TimingSheet& sheet,
                   std::vector<ImportNote>& notes) {
  const Site& site = draft.site;
  const Legs legs = legs_of(site, junction);
  Streams streams = gather(site, legs);
  for (const Given& given : sheet.movements) {
    const auto links = links_of(draft, legs, given);
    const auto stream =
        std::ranges::find(streams, links, [](const Stream& each) { return std::pair(each.from, each.to); });
    if (stream != streams.end() && !has_phase(stream->control)) {
      stream->control = given;
    } else if (has_phase(given) && given.turn != Turn::Back) {
      notes.push_back({ImportNote::Kind::Dropped, given.name + " at " + sheet.node,
                       "the movement has a phase, but the junction does not have it"});
    }
  }
  const Streams given = streams;
  for (Stream& stream : streams) {
    const bool is_near = is_near_turn(site, stream.movements.front());
    stream.control.turns_on_red = stream.control.turns_on_red && is_near;
    if (!has_phase(stream.control) && !(stream.control.is_free && is_near) && sheet.plan) {
      share_phases(site, given, stream, *sheet.plan);
      if (stream.control.name.empty()) {
        notes.push_back({ImportNote::Kind::Guessed, stream.name + " at " + sheet.node,
                         "the movement is not in the timing sheet, and goes when its neighbours do"});
      }
    }
    stream.control.is_free = stream.control.is_free && is_near;
  }
  return streams;
}

}  // namespace crossway::layout
