#include "import/counts/cells.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "scenario/names.hpp"

namespace crossway::counts {
namespace {

using scenario::Bound;

constexpr double kMostInBin = 100'000;

[[noreturn]] void refuse(const Entry& entry, std::string_view cause, std::string_view fix) {
  throw InputError(entry.cell.source(), std::format("cell {} {}", entry.name(), cause), fix);
}

std::optional<std::uint32_t> count_in(const Entry& entry) {
  std::string text(entry.cell.text());
  if (is_uncounted(text)) return std::nullopt;
  const std::string has = "has " + in_quotes(text);
  const std::size_t mark = text.find_first_of(",. '");
  if (mark >= 1 && mark <= 3 && text.size() == mark + 4 && !text.starts_with('0')) {
    if (text.ends_with("000") || text[mark] == '.') {
      refuse(entry, has + ", which could be thousands or a decimal", "write the count with digits alone");
    }
    text.erase(mark, 1);
  }
  const std::optional<double> number = table::number_in(text);
  if (!number) refuse(entry, has + ", which is not a number", "write a whole number, or * if it was not counted");
  if (*number < 0)
    refuse(entry, has + ", and a count cannot be negative", "correct it, or write * if it was not counted");
  if (*number != std::floor(*number)) {
    refuse(entry, has + ", and a count is a whole number", "give what was counted, not an average or car units");
  }
  if (*number > kMostInBin) refuse(entry, has + ", which is more than any road carries", "correct it");
  return static_cast<std::uint32_t>(*number);
}

Turn turn_towards(Bound bound, Bound exit) {
  const int eighths = (std::to_underlying(exit) - std::to_underlying(bound) + 8) % 8;
  if (eighths % 4 == 0) return eighths == 0 ? Turn::Straight : Turn::Back;
  return eighths < 4 ? Turn::Left : Turn::Right;
}

[[noreturn]] void refuse_meaning(const Entry& entry, const Column& column, const Meaning& meaning) {
  if (entry.title.empty()) {
    throw InputError(entry.cell.source(),
                     std::format("cell {} has a number, but its column has no heading", entry.cell.name()),
                     "give it one such as NBL, or remove it");
  }
  if (meaning.point && !meaning.is_unknown) {
    refuse(entry, "does not say whether its traffic comes from that side or goes towards it",
           R"(write "From North" or "Southbound", and so on)");
  }
  refuse(
      entry,
      std::format("has a number, but {} not name a movement",
                  column.meaning.is_unknown ? "its heading in " + column.cell + " does" : "its heading and labels do"),
      R"(name it as in "NBL", "Northbound Left" or "From South Left Trucks"; or remove it, or head it "Notes")");
}

/// A class that is not known, such as "SU" or "TT", may spell a turn, and must not win over the row's own.
bool contradicts(const Meaning& column, const Meaning& labels) {
  if (column.bound && labels.bound && column.bound != labels.bound) return true;
  const std::optional<Turn> turn =
      !labels.turn && labels.bound && labels.exit ? turn_towards(*labels.bound, *labels.exit) : labels.turn;
  return column.turn && turn && column.turn != turn;
}

}  // namespace

std::optional<Entry> entry_at(const Cell& cell, const Column& column, const Meaning& labels,
                              const std::string& label_title, const Meaning& section) {
  Meaning meaning = column.meaning;
  if (!column.title.empty()) {
    meaning.add(labels);
    meaning.add(section);
    meaning.is_unknown = meaning.is_unknown || contradicts(column.meaning, labels);
  }
  Entry entry{.cell = cell,
              .title = label_title + (label_title.empty() || column.title.empty() ? "" : " ") + column.title,
              .variety = meaning.variety + (meaning.is_on_red ? " on red" : ""),
              .is_total = meaning.is_total,
              .is_hourly = meaning.is_hourly};
  if (meaning.on_crosswalk && !meaning.kind) meaning.walkers = true;
  // People cross a leg, so there is no doubt what a bare "North" is.
  if (!meaning.bound && meaning.point && (meaning.walkers || meaning.on_crosswalk)) {
    meaning.bound = static_cast<Bound>((std::to_underlying(*meaning.point) + 4) % 8);
  }
  if (!meaning.bound || meaning.is_unknown) {
    const bool sums_up = (meaning.is_total && !meaning.has_place()) || is_summary(entry.title);
    if (sums_up || table::number_in(cell.text()).value_or(0) == 0) return std::nullopt;
    refuse_meaning(entry, column, meaning);
  }
  if (meaning.exit && !meaning.turn) meaning.turn = turn_towards(*meaning.bound, *meaning.exit);
  // Those who take a bicycle over a crosswalk go at a walk.
  entry.what = meaning.walkers || meaning.on_crosswalk ? scenario::Counted{.bound = *meaning.bound, .walkers = true}
                                                       : scenario::Counted{*meaning.bound, meaning.turn, meaning.kind};
  // A total may be a formula that was never worked out.
  if (entry.is_total && cell.text().starts_with('=')) return std::nullopt;
  entry.count = count_in(entry);
  return entry;
}

}  // namespace crossway::counts
