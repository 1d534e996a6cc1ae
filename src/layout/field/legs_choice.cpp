// Which junction a file is about.

#include <algorithm>
#include <cctype>
#include <format>
#include <ranges>
#include <set>
#include <utility>

#include "layout/field/legs.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace {

constexpr std::size_t kMostListed = 8;

struct Candidate {
  Legs legs;
  std::string id;
  std::string name;
  bool has_signal = false;
};

std::set<JunctionId> signalled_junctions(const Draft& draft) {
  std::set<JunctionId> found;
  const auto add = [&](const std::string& id) {
    if (const auto at = draft.junctions_by_name.find(id); at != draft.junctions_by_name.end()) found.insert(at->second);
  };
  for (const scenario::Junction& junction : draft.scenario->junctions) {
    if (junction.control == scenario::Control::Signal) add(junction.id);
  }
  for (const scenario::Signal& signal : draft.scenario->signals) add(signal.junction);
  for (const auto& movement : draft.signalled_movements) found.insert(draft.site.tracks[movement.track].junction);
  return found;
}

/// Not a bend, nor a place where a road only gains a lane.
bool joins_roads(const Legs& legs) {
  std::set<LinkId> exits;
  for (const Leg& leg : legs.approaches) {
    const auto onward = [](const LegExit& exit) { return exit.turn != Turn::Back; };
    if (std::ranges::count_if(leg.exits, onward) > 1) return true;
    for (const LegExit& exit : leg.exits | std::views::filter(onward)) {
      if (!exits.insert(exit.links.back()).second) return true;
    }
  }
  return false;
}

/// A roundabout is there once.
std::vector<Candidate> candidates_of(const Draft& draft) {
  const std::set<JunctionId> signalled = signalled_junctions(draft);
  std::set<JunctionId> seen;
  std::vector<Candidate> all;
  for (const scenario::Junction& junction : draft.scenario->junctions) {
    const auto id = draft.junctions_by_name.find(junction.id);
    if (id == draft.junctions_by_name.end() || seen.contains(id->second)) continue;
    Legs legs = legs_of(draft.site, id->second);
    seen.insert_range(legs.parts);
    if (legs.approaches.empty()) continue;
    all.push_back({std::move(legs), junction.id, junction.name, signalled.contains(id->second)});
  }
  return all;
}

/// In lower case, without those that only join two streets' names.
std::vector<std::string> words_of(std::string text) {
  for (char& letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x80) letter = std::isalnum(code) != 0 ? static_cast<char>(std::tolower(code)) : ' ';
  }
  auto words = text | std::views::split(' ') | std::ranges::to<std::vector<std::string>>();
  std::erase_if(words, [](const std::string& word) { return word.empty() || word == "and" || word == "at"; });
  return words;
}

/// "Mill Ave & University" is "South Mill Avenue / University Drive".
bool is_called(const Candidate& candidate, const std::vector<std::string>& asked) {
  const std::vector<std::string> words = words_of(candidate.name);
  return !asked.empty() && std::ranges::all_of(asked, [&](const std::string& start) {
    return std::ranges::any_of(words, [&](const std::string& word) { return word.starts_with(start); });
  });
}

bool has_bounds(const Candidate& candidate, const JunctionWanted& wanted) {
  return std::ranges::all_of(wanted.bounds, [&](auto bound) { return candidate.legs.approach(bound) != nullptr; });
}

/// Does nothing if that would leave none. Returns whether it left any.
template <class Test>
bool narrow(std::vector<Candidate>& candidates, Test test) {
  if (std::ranges::none_of(candidates, test)) return false;
  std::erase_if(candidates, [&](const Candidate& candidate) { return !test(candidate); });
  return true;
}

[[noreturn]] void refuse(const JunctionWanted& wanted, const std::string& cause, std::vector<Candidate> candidates) {
  if (candidates.empty()) throw InputError(wanted.source, cause, "give a scenario with roads that meet");
  std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& each) {
    return std::pair(each.has_signal, each.legs.approaches.size());
  });
  std::string fix = "give --junction, or the key junction, one of ";
  for (const auto& [index, each] : candidates | std::views::take(kMostListed) | std::views::enumerate) {
    fix += std::format("{}{}{}", index > 0 ? ", " : "", in_quotes(each.id),
                       each.name.empty() ? "" : " (" + each.name + ")");
  }
  if (candidates.size() > kMostListed) fix += std::format(" and {} more", candidates.size() - kMostListed);
  throw InputError(wanted.source, cause, fix);
}

}  // namespace

Legs choose_junction(const Draft& draft, const JunctionWanted& wanted) {
  for (const std::string& id : {wanted.name, "n" + wanted.name}) {
    const auto found = draft.junctions_by_name.find(id);
    if (wanted.name.empty() || found == draft.junctions_by_name.end()) continue;
    Legs legs = legs_of(draft.site, found->second);
    if (!legs.approaches.empty()) return legs;
    refuse(wanted, "no traffic passes through junction " + in_quotes(id), candidates_of(draft));
  }
  std::vector<Candidate> candidates = candidates_of(draft);
  narrow(candidates, [](const Candidate& each) { return joins_roads(each.legs); });
  const std::vector<std::string> words = words_of(wanted.name);
  if (!wanted.name.empty() && !narrow(candidates, [&](const Candidate& each) { return is_called(each, words); })) {
    refuse(wanted, "there is no junction " + in_quotes(wanted.name), std::move(candidates));
  }
  narrow(candidates, [&](const Candidate& each) { return !words.empty() && words_of(each.name) == words; });
  const bool any_fits = narrow(candidates, [&](const Candidate& each) { return has_bounds(each, wanted); });
  narrow(candidates, [](const Candidate& each) { return each.has_signal; });
  // If the last one lacks an approach, the caller can say which cell asks for it.
  if (candidates.size() == 1) return std::move(candidates.front().legs);
  const std::string cause = any_fits ? std::format("{} junctions fit {}", candidates.size(), in_quotes(wanted.file))
                                     : "no junction has all the approaches of " + in_quotes(wanted.file);
  refuse(wanted, cause, std::move(candidates));
}

}  // namespace crossway::layout
