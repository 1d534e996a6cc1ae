#include "live/directory.hpp"

#include <algorithm>
#include <cctype>
#include <format>
#include <ranges>
#include <utility>
#include "core/text.hpp"

namespace crossway::live {
namespace {

constexpr std::size_t kMostListed = 16;
constexpr std::size_t kLongestQuote = 256;

template <class Named>
Refused lacking(std::string_view owner, std::string_view what, std::string_view name, const Named& all) {
  std::string names;
  for (const auto& each : all | std::views::take(kMostListed)) {
    names += std::format("{}\"{}\"", names.empty() ? "" : ", ", each.name);
  }
  return Refused(std::format(R"({} has no {} "{}"; it has {}{})", owner, what, name.substr(0, kLongestQuote),
                             names.empty() ? "none" : names, all.size() > kMostListed ? " and more" : ""));
}

/// None if there is no such row.
template <class Key, class Value>
Key id_called(const Table<Key, Value>& table, const std::string& name) {
  const auto found = std::ranges::find(table, name, &Value::name);
  return found == table.end() ? Key() : Key(found - table.begin());
}

}  // namespace

Directory::Directory(std::shared_ptr<const Site> site)
    : site_(std::move(site)),
      movements_(site_->junctions.size()),
      signals_(site_->junctions.size()),
      junctions_(site_->signals.size()),
      wirings_(site_->signals.size()) {
  for (Movement& movement : list_movements(*site_)) {
    const JunctionId junction = movement.junction;
    for (const TrackId track : movement.tracks) {
      if (site_->tracks[track].signal) signals_[junction] = site_->tracks[track].signal;
    }
    movements_[junction].push_back(std::move(movement));
  }
  std::vector<JunctionId> signalled;
  std::vector<JunctionId> branching;
  for (const JunctionId id : site_->junctions.ids()) {
    const Junction& junction = site_->junctions[id];
    junctions_by_name_[junction.name] = id;
    if (junction.incoming.size() > 2 || junction.outgoing.size() > 2) branching.push_back(id);
    if (!signals_[id]) continue;
    signalled.push_back(id);
    junctions_[signals_[id]].push_back(id);
  }
  const std::vector<JunctionId>& candidates = branching.size() == 1 ? branching : signalled;
  if (candidates.size() == 1) only_junction_ = candidates.front();
  for (const LinkId id : site_->links.ids()) roads_by_name_[site_->links[id].name] = id;
}

JunctionId Directory::junction(const std::string& name) const {
  if (name.empty() && only_junction_) return only_junction_;
  if (name.empty()) throw Refused(R"("junction" is missing, and the site has not just one that fits)");
  const auto found = junctions_by_name_.find(name);
  if (found == junctions_by_name_.end()) throw lacking("the site", "junction", name, site_->junctions);
  return found->second;
}

SignalId Directory::signal(const std::string& name) const {
  if (site_->signals.empty()) throw Refused("the site has no signals");
  if (name.empty() && site_->signals.size() == 1) return SignalId(0);
  const auto place = junctions_by_name_.find(name);
  if (place != junctions_by_name_.end() && signals_[place->second]) return signals_[place->second];
  if (const SignalId own = id_called(site_->signals, name)) return own;
  if (name.empty()) throw Refused(R"("junction" is missing, and the site has several signals)");
  throw Refused(std::format(R"(junction "{}" has no signal)", site_->junctions[junction(name)].name));
}

LinkId Directory::road(const std::string& name) const {
  const auto found = roads_by_name_.find(name);
  if (found == roads_by_name_.end()) throw lacking("the site", "road", name, site_->links);
  return found->second;
}

TrackId Directory::lane(LinkId road, int index) const {
  const Link& link = site_->links[road];
  if (std::cmp_less(index, link.lanes.size())) return link.lanes[index];
  throw Refused(std::format(R"(road "{}" has no lane {}; it has {}, counted from 0 at the kerb)", link.name, index,
                            link.lanes.size()));
}

FlowId Directory::flow(const std::string& name) const {
  if (const FlowId id = id_called(site_->flows, name)) return id;
  throw lacking("the site", "flow", name, site_->flows);
}

TypeId Directory::type(const std::string& name) const {
  if (name.empty()) return {};
  if (const TypeId id = id_called(site_->types, name)) return id;
  const std::string kind = name == "bicycle" ? "BIKE" : in_capitals(name);
  for (const TypeId id : site_->types.ids()) {
    if (in_capitals(std::string(crossway::name_of(site_->types[id].kind))) == kind) return id;
  }
  throw lacking("the site", "class", name, site_->types);
}

std::vector<const Movement*> Directory::movements(JunctionId junction, const std::string& name) const {
  const std::string wanted = in_capitals(name);
  const bool is_approach = wanted.ends_with('B');
  std::vector<const Movement*> found;
  for (const Movement& movement : movements_[junction]) {
    if (is_approach ? movement.name.starts_with(wanted) : movement.name == wanted) found.push_back(&movement);
  }
  return found;
}

std::vector<int> Directory::groups(SignalId signal, const std::string& junction, const std::string& name) const {
  const SignalPlan& plan = site_->signals[signal];
  std::vector<int> groups;
  for (int index = 0; const SignalGroup& group : plan.groups) {
    if (group.name == name || std::to_string(index) == name) groups.push_back(index);
    ++index;
  }
  if (!groups.empty()) return groups;
  // A signal of several junctions has several movements of each name.
  const std::vector<JunctionId>& own = junctions_[signal];
  const auto is_meant = [&](JunctionId id) { return own.size() == 1 || site_->junctions[id].name == junction; };
  for (const JunctionId id : own | std::views::filter(is_meant)) {
    for (const Movement* movement : movements(id, name)) {
      for (const TrackId each : movement->tracks) {
        const Track& track = site_->tracks[each];
        if (track.signal == signal && !std::ranges::contains(groups, track.signal_group)) {
          groups.push_back(track.signal_group);
        }
      }
    }
  }
  if (!groups.empty()) return groups;
  throw lacking(std::format(R"(signal "{}")", name_of(signal)), "movement or group", name, plan.groups);
}

const std::string& Directory::name_of(SignalId signal) const {
  return junctions_[signal].size() == 1 ? site_->junctions[junctions_[signal].front()].name
                                        : site_->signals[signal].name;
}

const nema::Wiring& Directory::wiring(SignalId signal) const {
  if (!wirings_[signal]) wirings_[signal] = nema::wiring_of(*site_, signal);
  return *wirings_[signal];
}

Refused Directory::lacks(JunctionId junction, const std::string& movement) const {
  const std::string owner = std::format(R"(junction "{}")", site_->junctions[junction].name);
  return lacking(owner, "movement", movement, movements_[junction]);
}

}  // namespace crossway::live
