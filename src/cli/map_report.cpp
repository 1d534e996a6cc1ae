#include "cli/map_report.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "cli/console.hpp"
#include "core/map_sheet.hpp"

namespace crossway::cli {
namespace {

using NoteKind = ImportNote::Kind;

/// Nearly every street has something guessed, so those are counted more than listed.
constexpr std::size_t kMostGuessesListed = 5;

const MapSheet* sheet_of(const Dressing* dressing) { return dressing != nullptr ? dressing->map.get() : nullptr; }

/// A name from a map may hold anything, and must not steer the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return text;
}

std::string describe_kind(std::span<const ImportNote> notes, NoteKind kind, std::string_view heading) {
  std::map<std::string_view, std::vector<std::string_view>> groups;
  std::set<std::pair<std::string_view, std::string_view>> seen;
  for (const ImportNote& note : notes) {
    if (note.kind != kind || !seen.emplace(note.reason, note.subject).second) continue;
    std::vector<std::string_view>& subjects = groups[note.reason];
    if (!note.subject.empty()) subjects.emplace_back(note.subject);
  }
  std::string text = std::format("\n{}{}\n", heading, groups.empty() ? ": nothing" : "");
  for (const auto& [reason, subjects] : groups) {
    text += "  " + printable(std::string(reason)) + (subjects.empty() ? "\n" : std::format(" ({})\n", subjects.size()));
    const std::size_t listed =
        kind == NoteKind::Guessed ? std::min(subjects.size(), kMostGuessesListed) : subjects.size();
    for (const std::string_view subject : subjects | std::views::take(listed)) {
      text += "    " + printable(std::string(subject)) + '\n';
    }
    if (listed < subjects.size()) text += std::format("    and {} more\n", subjects.size() - listed);
  }
  return text;
}

std::string describe_counts(const Scenario& scenario) {
  const auto signals = std::ranges::count(scenario.junctions, scenario::Control::Signal, &scenario::Junction::control);
  return std::format("Roads      {}\nJunctions  {}, with signals: {}\nFootpaths  {}\nBuildings  {}\nFlows      {}\n",
                     scenario.roads.size(), scenario.junctions.size(), signals, scenario.footpaths.size(),
                     scenario.buildings.size(), scenario.flows.size());
}

}  // namespace

void tell_driving_side(const Scenario& scenario) {
  const MapSheet* sheet = sheet_of(scenario.dressing.get());
  if (sheet == nullptr) return;
  tell("note", std::format("{}. For the other side, give --driving-side {}", sheet->driving_side_reason,
                           scenario.driving_side == DrivingSide::Left ? "right" : "left"));
}

std::string describe_map(const Dressing* dressing) {
  const MapSheet* sheet = sheet_of(dressing);
  if (sheet == nullptr) return "";
  const Vec2 size = sheet->high - sheet->low;
  return std::format("Map        {:.0f} by {:.0f} m, origin at {:.5f}, {:.5f}, {}\n", size.x, size.y, sheet->latitude,
                     sheet->longitude, sheet->credit);
}

bool is_about_stale_change(const std::string& warning) { return warning.contains("no longer applies"); }

std::string describe_notes(std::span<const ImportNote> notes) {
  return describe_kind(notes, NoteKind::Merged, "Merged") + describe_kind(notes, NoteKind::Guessed, "Guessed") +
         describe_kind(notes, NoteKind::Dropped, "Dropped");
}

std::string import_report(const Scenario& scenario) {
  std::string text = describe_map(scenario.dressing.get()) + describe_counts(scenario);
  if (const MapSheet* sheet = sheet_of(scenario.dressing.get())) {
    text += std::format("Scenery    areas: {}, trees: {}\nSide       {}\n", sheet->cover.size(), sheet->trees.size(),
                        sheet->driving_side_reason);
    text += describe_notes(sheet->notes);
  }
  std::string stale;
  for (const std::string& warning : scenario.warnings) {
    if (is_about_stale_change(warning)) stale += "  " + warning + '\n';
  }
  return stale.empty() ? text : text + "\nChanges that no longer apply, and stay in the file\n" + stale;
}

}  // namespace crossway::cli
