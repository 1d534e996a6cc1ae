// Finds a junction of the file in a scenario by the names of its streets, however each spells them.

#include <algorithm>
#include <array>
#include <filesystem>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "import/utdf/nodes.hpp"
#include "import/utdf/utdf.hpp"

namespace crossway::utdf {
namespace {

using Names = std::set<std::string>;

constexpr auto kCompassWords = std::to_array<std::string_view>({"n", "s", "e", "w", "north", "south", "east", "west"});
constexpr auto kShortForms = std::to_array<std::pair<std::string_view, std::string_view>>({{"avenue", "ave"},
                                                                                           {"av", "ave"},
                                                                                           {"street", "st"},
                                                                                           {"road", "rd"},
                                                                                           {"drive", "dr"},
                                                                                           {"boulevard", "blvd"},
                                                                                           {"lane", "ln"},
                                                                                           {"parkway", "pkwy"},
                                                                                           {"highway", "hwy"},
                                                                                           {"place", "pl"},
                                                                                           {"court", "ct"}});

/// "South Mill Avenue" and "Mill Ave." come to the same.
std::string street_key(std::string_view name) {
  std::vector<std::string> words;
  for (const auto word : name | std::views::split(' ')) {
    std::string key = table::heading_key(std::string_view(word));
    for (const auto& [full, abbreviation] : kShortForms) {
      if (key == full) key = abbreviation;
    }
    if (!key.empty()) words.push_back(key);
  }
  if (words.size() > 2 && std::ranges::contains(kCompassWords, words.front())) words.erase(words.begin());
  if (words.size() > 2 && std::ranges::contains(kCompassWords, words.back())) words.pop_back();
  return std::ranges::to<std::string>(words | std::views::join);
}

struct Match {
  std::string node;
  std::string label;
  const scenario::Junction* junction = nullptr;
};

std::vector<Match> find_matches(const Records& records, const std::vector<int>& nodes, const Scenario& scenario,
                                const std::string& wanted) {
  std::map<std::string, Names> streets_at;
  for (const scenario::Road& road : scenario.roads) {
    if (road.name.empty()) continue;
    for (const std::string& end : {road.from, road.to}) streets_at[end].insert(street_key(road.name));
  }
  std::vector<Match> matches;
  for (const int id : nodes) {
    const Node node = read_node(records, id);
    const auto names = std::ranges::to<Names>(node.streets() | std::views::transform(street_key));
    for (const scenario::Junction& junction : scenario.junctions) {
      if (!wanted.empty() && junction.id != wanted && junction.name != wanted) continue;
      const Names& there = streets_at[junction.id];
      if (std::ranges::count_if(names, [&](const std::string& name) { return there.contains(name); }) < 2) continue;
      matches.push_back({.node = std::to_string(id), .label = node.label(), .junction = &junction});
    }
  }
  // Slip roads and service roads bear the same names, and have no signal.
  const auto has_none = [](const Match& match) { return match.junction->control != scenario::Control::Signal; };
  if (!std::ranges::all_of(matches, has_none)) std::erase_if(matches, has_none);
  return matches;
}

}  // namespace

void match_streets(const std::string& path, const Scenario& scenario, std::string& node, std::string& junction) {
  constexpr std::size_t kMostListed = 12;
  if (std::error_code ignored; (!node.empty() && !junction.empty()) || !std::filesystem::is_regular_file(path, ignored))
    return;
  const std::vector<table::Sheet> sheets = table::read_sheets(path);
  if (!is_utdf(sheets)) return;
  const Records records(sheets);
  const std::vector<int> nodes =
      node.empty() ? junctions_of(records) : std::vector{junction_numbered(records, node, {})};
  const std::vector<Match> matches = find_matches(records, nodes, scenario, junction);
  if (matches.empty()) return;
  if (std::ranges::count(matches, matches.front().node, &Match::node) == std::ssize(matches)) {
    node = matches.front().node;
    if (matches.size() == 1) junction = matches.front().junction->id;
    return;
  }
  std::string pairs;
  for (const Match& match : matches | std::views::take(kMostListed)) {
    pairs += std::format("{}{} is {}", pairs.empty() ? "" : ", ", match.label, match.junction->id);
  }
  throw InputError({path}, std::format("{} of its junctions are in the scenario", matches.size()),
                   "choose one with --node, or the key node: " + pairs);
}

}  // namespace crossway::utdf
