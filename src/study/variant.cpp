#include "study/variant.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <format>
#include <fstream>
#include <limits>
#include <utility>

#include "measure/results.hpp"
#include "world/snapshot/fingerprint.hpp"

namespace crossway::study {
namespace {

using report::Measure;
using report::Reading;
using Level = ResultRow::Level;

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
/// The seconds that a removed vehicle counts for, so that no plan gains by a gridlock.
constexpr double kRemovalDelay = 600;

std::uint64_t fingerprint_of(const Site& site, const RunSettings& run) {
  snapshot::Hasher hasher;
  for (const snapshot::Part& part : snapshot::parts_of_site()) hasher.add(part.fingerprint(site));
  hasher.add(std::array{run.step, run.duration.value_or(-1), run.clock_start, run.demand_scale, run.warm_up});
  return hasher.hash();
}

Reading reading_of(const ResultRow& row) {
  const Figures& figures = row.whole;
  Reading reading;
  reading.fill(kNone);
  if (row.level != Level::Crosswalk) {
    reading[Measure::Requested] = static_cast<double>(figures.requested);
    reading[Measure::Served] = static_cast<double>(figures.served);
    reading[Measure::MeanQueue] = figures.mean_queue;
    reading[Measure::Queue95] = figures.queue95;
  }
  if (figures.requested + figures.served > 0 || figures.delay > 0) {
    reading[Measure::Delay] = figures.delay;
    reading[Measure::Stops] = figures.stops;
  }
  if (row.level != Level::Approach && row.level != Level::Movement) {
    reading[Measure::Walkers] = static_cast<double>(figures.walkers);
  }
  if (figures.walkers > 0) reading[Measure::WalkerDelay] = figures.walker_delay;
  return reading;
}

/// Each vehicle that was asked for counts once, served or not, and so does each crossing on foot.
double overall_delay(const Figures& site, const Totals& totals) {
  const auto vehicles = static_cast<double>(site.requested);
  const auto walkers = static_cast<double>(site.walkers);
  const double lost = (site.delay * vehicles) + (site.walker_delay * walkers) + (kRemovalDelay * totals.removed);
  return lost / std::max(1.0, vehicles + walkers);
}

}  // namespace

Variant::Variant(std::string title, std::shared_ptr<const Site> laid_out, const RunSettings& run,
                 std::string_view origin)
    : name(std::move(title)),
      site(std::move(laid_out)),
      settings(run),
      fingerprint(fingerprint_of(*site, run)),
      key(hash_bytes(origin, snapshot::hash_of(fingerprint, engine_key()))) {
  settings.threads = 1;
}

std::uint64_t Run::key() const { return snapshot::hash_of(variant->key, seed); }

std::vector<report::RowKey> places_of(const Variant& variant) {
  const World world(variant.site, variant.settings);
  const Results results = ResultsMeter(world).results(world);
  std::vector<report::RowKey> places;
  places.reserve(results.rows.size());
  for (const ResultRow& row : results.rows) places.push_back({row.level, row.junction, row.name});
  return places;
}

std::optional<Record> simulate(const Run& run, const std::stop_token& stop) {
  RunSettings settings = run.variant->settings;
  settings.seed = run.seed;
  World world(run.variant->site, settings);
  ResultsMeter meter(world);
  while (!world.finished()) {
    if (stop.stop_requested()) return std::nullopt;
    world.step();
    meter.record(world);
  }
  const Results results = meter.results(world);
  Record record(results.rows.size());
  std::ranges::transform(results.rows, record.begin(), reading_of);
  Reading& site = record.front();
  site[Measure::WaitingToEnter] = static_cast<double>(world.totals().waiting_to_enter);
  site[Measure::Removed] = static_cast<double>(world.totals().removed);
  site[Measure::OverallDelay] = overall_delay(results.rows.front().whole, world.totals());
  return record;
}

std::string encode(const Record& record) {
  std::string text;
  for (const Reading& reading : record) {
    for (const double number : reading) text += std::isnan(number) ? "," : std::format("{},", number);
  }
  return text;
}

std::optional<Record> decode(std::string_view text) {
  Record record;
  while (!text.empty()) {
    for (double& number : record.emplace_back()) {
      const std::size_t comma = text.find(',');
      if (comma == std::string_view::npos) return std::nullopt;
      number = kNone;
      const char* const first = text.data();
      if (comma > 0 && std::from_chars(first, first + comma, number).ptr != first + comma) return std::nullopt;
      text.remove_prefix(comma + 1);
    }
  }
  return record.empty() ? std::nullopt : std::optional(std::move(record));
}

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t hash) {
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], std::min(sizeof(word), bytes.size() - at));
    hash = scramble(hash ^ word);
  }
  return scramble(hash ^ bytes.size());
}

std::uint64_t engine_key() {
  static const std::uint64_t key = [] {
    std::uint64_t hash = hash_bytes(CROSSWAY_VERSION);
    std::ifstream program("/proc/self/exe", std::ios::binary);
    for (std::string block(1U << 16U, '\0'); program;) {
      program.read(block.data(), std::ssize(block));
      hash = hash_bytes({block.data(), static_cast<std::size_t>(program.gcount())}, hash);
    }
    return hash;
  }();
  return key;
}

}  // namespace crossway::study
