#include "edit/consequences.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>
#include <utility>
#include <vector>

#include "edit/text/alignment.hpp"

namespace crossway::edit {
namespace {

/// Sections whose entries cannot be seen to go, and their names.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kWatched{{{"signal", "signal"},
                                                                                  {"flow", "flow"},
                                                                                  {"vehicle", "vehicle"},
                                                                                  {"turning", "turning share"},
                                                                                  {"bus_stop", "bus stop"},
                                                                                  {"crosswalk", "crosswalk"},
                                                                                  {"spawner", "spawner"},
                                                                                  {"walk", "walk"},
                                                                                  {"surge", "surge"},
                                                                                  {"spring", "spring"},
                                                                                  {"car", "car"}}};
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kLosses{
    {{"phases", "phases"}, {"to", "destination"}, {"via", "places to pass"}, {"stops", "stops"}, {"course", "path"}}};

std::string counted(std::size_t count, std::string_view thing) {
  return std::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

/// Entries without ids cannot be told apart once they differ, so they are paired in order if none went.
std::vector<std::pair<std::size_t, std::size_t>> survivors(const Value::List& from, const Value::List& to) {
  if (from.size() != to.size()) return align(from, to);
  std::vector<std::pair<std::size_t, std::size_t>> pairs(from.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] = {i, i};
  return pairs;
}

void add_losses(const Value::List& from, const Value::List& to, std::string_view thing,
                std::vector<std::string>& said) {
  if (to.size() < from.size()) said.push_back("removed " + counted(from.size() - to.size(), thing));
  const auto pairs = survivors(from, to);
  for (const auto& loss : kLosses) {
    const std::string_view key = loss.first;
    const auto count = std::ranges::count_if(pairs, [&](const std::pair<std::size_t, std::size_t>& pair) {
      return !from[pair.first][key].is_nothing() && to[pair.second][key].is_nothing();
    });
    if (count > 0) said.push_back(std::format("took the {} from {}", loss.second, counted(count, thing)));
  }
}

}  // namespace

std::string consequences(const Document& before, const Document& after, std::string_view kind) {
  std::vector<std::string> said;
  for (const auto& [section, thing] : kWatched) {
    if (section != kind)
      add_losses(before.get(KeyPath(section)).list(), after.get(KeyPath(section)).list(), thing, said);
  }
  if (said.empty()) return "";
  std::string sentence = "This also " + said.front();
  for (const std::string& more : said | std::views::drop(1)) sentence.append(", and ").append(more);
  return sentence + ". Undo brings that back.";
}

}  // namespace crossway::edit
