#include "edit/signals/streams.hpp"

#include <algorithm>
#include <format>
#include <tuple>
#include <utility>

#include "layout/signals/approaches.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::signals {
namespace {

using std::ranges::contains;

/// Ids stay as they are. Shortcuts are left out, since they are made after signals are planned.
Site extract(const Site& whole, JunctionId id) {
  Site site{.driving_side = whole.driving_side};
  site.dressing = whole.dressing;  // A map has rules of its own for choosing phases.
  site.junctions.resize(whole.junctions.size());
  site.links.resize(whole.links.size());
  site.tracks.resize(whole.tracks.size());
  const auto is_shortcut = [&](TrackId track) { return whole.tracks[track].role != Track::Role::Movement; };
  site.junctions[id] = whole.junctions[id];
  std::erase_if(site.junctions[id].movements, is_shortcut);
  for (const TrackId movement : site.junctions[id].movements) {
    site.tracks[movement] = whole.tracks[movement];
    for (const TrackId lane : {whole.tracks[movement].from, whole.tracks[movement].to}) {
      site.tracks[lane] = whole.tracks[lane];
      std::erase_if(site.tracks[lane].exits, is_shortcut);
      site.links[whole.tracks[lane].link] = whole.links[whole.tracks[lane].link];
    }
  }
  return site;
}

const std::string& road_of(const Site& site, TrackId lane) { return site.links[site.tracks[lane].link].name; }

}  // namespace

Streams::Streams(const Signal& signal) : signal_(&signal) {
  const Site& whole = *signal.model->site;
  const JunctionId id(static_cast<std::size_t>(
      std::ranges::find(whole.junctions, signal.described.junction, &Junction::name) - whole.junctions.begin()));
  site_ = extract(whole, id);
  const auto is_automatic = [](const scenario::Signal& plan) { return plan.phases.empty(); };
  if (is_automatic(signal.described) || std::ranges::any_of(signal.described.plans, is_automatic)) {
    volumes_ = layout::Volumes(whole);
  }
  running_ = layout::survey_junction(site_, id, signal.described, volumes_, signal.model->scenario->has_walkers());
  full_ = layout::survey_junction(site_, id, signal.described, volumes_, true);
  full_.is_basic = false;
  find_movements();
  find_crosswalks();
}

void Streams::find_movements() {
  for (const TrackId id : full_.movements()) {
    const std::string& road = road_of(site_, site_.tracks[id].from);
    const std::string name = road + ":" + road_of(site_, site_.tracks[id].to);
    auto found = std::ranges::find(all_, name, &Stream::name);
    if (found == all_.end()) found = all_.insert(found, {.name = name, .road = road});
    found->tracks.push_back(id);
  }
  for (Stream& stream : all_) {
    const Turn turn = site_.tracks[stream.tracks.front()].turn;
    const std::string by_turn = std::format("{}:{}", stream.road, scenario::kTurnNames.at(std::to_underlying(turn)));
    if (layout::movements_named(site_, full_.id, by_turn, {}) == stream.tracks) stream.name = by_turn;
    std::ranges::stable_partition(stream.tracks, [&](TrackId id) { return !layout::is_for_riders(site_, id); });
  }
  std::ranges::stable_sort(all_, {}, [&](const Stream& stream) {
    const Turn turn = site_.tracks[stream.tracks.front()].turn;
    return std::tuple(layout::approach_of(site_, stream.tracks.front()), turn != Turn::Left, turn);
  });
}

/// A crosswalk goes by its road, unless another crosses that too.
void Streams::find_crosswalks() {
  for (const layout::SignalledCrosswalk& crosswalk : full_.crosswalks) {
    const std::string& road = crosswalk.names.at(std::min<std::size_t>(1, crosswalk.names.size() - 1));
    const auto crosses_it = [&](const layout::SignalledCrosswalk& each) { return contains(each.names, road); };
    const bool is_alone = road != "all" && std::ranges::count_if(full_.crosswalks, crosses_it) == 1;
    all_.push_back({.name = is_alone ? road : crosswalk.names.front(), .road = road, .crosswalk = &crosswalk});
  }
}

std::size_t Streams::named(const std::string& name) const {
  const auto found = std::ranges::find(all_, name, &Stream::name);
  if (found != all_.end()) return static_cast<std::size_t>(found - all_.begin());
  std::vector<std::string> known(all_.size());
  std::ranges::transform(all_, known.begin(), &Stream::name);
  refuse(std::format("{} has no movement or crosswalk \"{}\"", full_.subject(), name),
         scenario::suggest(name, known, "pick another"));
}

std::vector<std::size_t> Streams::meant_by(const std::string& name, bool walks) const {
  const std::vector<TrackId> tracks =
      walks ? std::vector<TrackId>{} : layout::movements_named(site_, full_.id, name, {});
  std::vector<std::size_t> meant;
  for (std::size_t i = 0; i < all_.size(); ++i) {
    const Stream& stream = all_[i];
    if (stream.is_walk() != walks) continue;
    if (walks ? name == "all" || contains(stream.crosswalk->names, name) : contains(tracks, stream.tracks.front())) {
      meant.push_back(i);
    }
  }
  return meant;
}

std::size_t Streams::of_track(TrackId track) const {
  const auto has_it = [&](const Stream& stream) { return contains(stream.tracks, track); };
  return static_cast<std::size_t>(std::ranges::find_if(all_, has_it) - all_.begin());
}

std::size_t Streams::of_crosswalk(std::size_t index) const {
  const auto is_it = [&](const Stream& stream) { return stream.is_walk() && stream.crosswalk->index == index; };
  return static_cast<std::size_t>(std::ranges::find_if(all_, is_it) - all_.begin());
}

}  // namespace crossway::edit::signals
