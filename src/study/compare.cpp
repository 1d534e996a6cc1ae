#include "study/compare.hpp"

#include <algorithm>
#include <format>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "edit/value.hpp"
#include "study/statistics.hpp"

namespace crossway::study {
namespace {

using edit::Value;
using report::Comparison;
using report::Estimate;
using report::kMeasures;
using report::Measure;
using report::RowKey;

constexpr std::chrono::milliseconds kLookUp{50};
/// A few are always about to enter when a run ends.
constexpr double kNotableBacklog = 5;

/// The records of a study, by variant, place and seed.
class Samples {
 public:
  Samples(std::span<const Variant> variants, std::vector<Record> records) : records_(std::move(records)) {
    std::map<std::string, std::size_t> junction_order{{"", 0}};
    std::set<RowKey> seen;
    for (const Variant& variant : variants) {
      std::map<RowKey, std::size_t>& rows = rows_.emplace_back();
      for (std::size_t row = 0; const RowKey& place : places_of(variant)) {
        rows.emplace(place, row++);
        junction_order.emplace(place.junction, junction_order.size());
        if (seen.insert(place).second) places_.push_back(place);
      }
    }
    std::ranges::stable_sort(places_, {}, [&](const RowKey& place) { return junction_order.at(place.junction); });
  }

  /// Of all the variants together.
  [[nodiscard]] const std::vector<RowKey>& places() const { return places_; }
  [[nodiscard]] const Record& record(std::size_t variant, std::size_t seed) const {
    return records_[(seed * rows_.size()) + variant];
  }

  [[nodiscard]] std::vector<double> by_seed(std::size_t variant, const RowKey& place, std::size_t measure) const {
    std::vector<double> samples(records_.size() / rows_.size(), std::numeric_limits<double>::quiet_NaN());
    const auto row = rows_[variant].find(place);
    for (std::size_t seed = 0; seed < samples.size() && row != rows_[variant].end(); ++seed) {
      samples[seed] = record(variant, seed).at(row->second).at(measure);
    }
    return samples;
  }

 private:
  std::vector<Record> records_;
  std::vector<std::map<RowKey, std::size_t>> rows_;
  std::vector<RowKey> places_;
};

Comparison::Row row_of(const Samples& samples, const RowKey& place, std::size_t variants) {
  Comparison::Row row{.place = place};
  row.variants.resize(variants);
  for (std::size_t measure = 0; measure < kMeasures.size(); ++measure) {
    const std::vector<double> first = samples.by_seed(0, place, measure);
    for (std::size_t variant = 0; variant < variants; ++variant) {
      std::vector<double> own = samples.by_seed(variant, place, measure);
      Comparison::Figure& figure = row.variants[variant].at(measure);
      figure.value = estimate(own);
      std::ranges::transform(own, first, own.begin(), std::minus());
      if (variant > 0) figure.difference = estimate(own);
    }
  }
  return row;
}

void add_warnings(std::span<const Variant> variants, Comparison& comparison) {
  const Variant& first = variants.front();
  for (std::size_t index = 0; index < variants.size(); ++index) {
    const Variant& variant = variants[index];
    const auto warn = [&](const std::string& text) {
      comparison.warnings.push_back(std::format("variant {} ({}) {}", index + 1, variant.name, text));
    };
    const auto& site = comparison.rows.front().variants[index];
    if (const double waiting = site[Measure::WaitingToEnter].value->mean; waiting >= kNotableBacklog) {
      warn(
          std::format("leaves demand unserved: {:.0f} vehicles still wait to enter at the end of a run, on average. "
                      "Its delay grows with the duration",
                      waiting));
    }
    if (const Estimate& removed = *site[Measure::Removed].value; removed.mean > 0) {
      warn(std::format("had vehicles removed, {:.0f} in all. `crossway run` says where", removed.mean * removed.seeds));
    }
    if (!site[Measure::Delay].value && !site[Measure::WalkerDelay].value) {
      warn("measured nobody: no vehicle came to a junction, and nobody crossed a road");
    }
    if (variant.settings.duration != first.settings.duration || variant.settings.warm_up != first.settings.warm_up) {
      warn("is measured over another time than variant 1. --duration and --warm-up give all the same");
    }
  }
}

Value json_of(const std::optional<Estimate>& found, bool is_difference) {
  if (!found) return {};
  Value json = Value::table({{"mean", found->mean}, {"seeds", found->seeds}});
  if (!found->margin) return json;
  json.put("low", found->mean - *found->margin).put("high", found->mean + *found->margin);
  return is_difference ? json.put("significant", found->is_significant()) : json;
}

Value json_of(const Comparison::Row& row, std::size_t variant) {
  Value measures;
  for (std::size_t measure = 0; measure < kMeasures.size(); ++measure) {
    const auto& [value, difference] = row.variants[variant].at(measure);
    if (!value) continue;
    measures.put(kMeasures.at(measure).key, json_of(value, false).put("difference", json_of(difference, true)));
  }
  if (measures.is_nothing()) return {};
  return Value::table({{"level", report::level_name(row.place.level)},
                       {"junction", row.place.junction},
                       {"name", row.place.name},
                       {"measures", measures}});
}

Value json_of(const report::Reading& reading, std::uint64_t seed) {
  Value json = Value::table({{"seed", seed}});
  for (std::size_t measure = 0; measure < kMeasures.size(); ++measure) {
    if (!std::isnan(reading.at(measure))) json.put(kMeasures.at(measure).key, reading.at(measure));
  }
  return json;
}

}  // namespace

std::vector<Record> Runner::run(std::span<const Run> runs) const {
  if (team != nullptr) team->gather(runs, is_interrupted);
  std::map<std::uint64_t, std::size_t> seen;
  std::vector<std::size_t> to_do;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (seen.emplace(runs[i].key(), i).second && !journal->has(runs[i].key())) to_do.push_back(i);
  }
  Crew crew(runs, std::min(static_cast<std::size_t>(threads), to_do.size()));
  for (const std::size_t index : to_do) crew.add(index);
  std::size_t left = to_do.size();
  const auto keep = [&](const std::vector<Finished>& finished) {
    for (const auto& [index, record] : finished) {
      journal->add(runs[index].key(), record);
      --left;
      after_run();
    }
  };
  while (left > 0) {
    if (is_interrupted()) throw Interrupted();
    if (team != nullptr) keep(team->exchange(crew));
    keep(crew.collect(team != nullptr ? Team::kPoll : kLookUp));
  }
  std::vector<Record> records;
  records.reserve(runs.size());
  for (const Run& each : runs) records.push_back(journal->find(each.key()).value());
  return records;
}

std::vector<std::uint64_t> seeds_from(std::uint64_t first, int count) {
  std::vector<std::uint64_t> seeds(static_cast<std::size_t>(count));
  std::ranges::iota(seeds, first);
  return seeds;
}

std::vector<Run> runs_of(std::span<const Variant> variants, std::span<const std::uint64_t> seeds) {
  std::vector<Run> runs;
  runs.reserve(variants.size() * seeds.size());
  for (const std::uint64_t seed : seeds) {
    for (const Variant& variant : variants) runs.push_back({&variant, seed});
  }
  return runs;
}

Comparison compare(std::span<const Variant> variants, std::span<const std::uint64_t> seeds, const Runner& runner) {
  const Samples samples(variants, runner.run(runs_of(variants, seeds)));
  Comparison comparison{.seeds = {seeds.begin(), seeds.end()}};
  for (std::size_t index = 0; index < variants.size(); ++index) {
    const Variant& variant = variants[index];
    auto& runs =
        comparison.variants.emplace_back(variant.name, variant.settings.duration, variant.settings.warm_up).runs;
    for (std::size_t seed = 0; seed < seeds.size(); ++seed) runs.push_back(samples.record(index, seed).front());
  }
  for (const RowKey& place : samples.places()) comparison.rows.push_back(row_of(samples, place, variants.size()));
  add_warnings(variants, comparison);
  return comparison;
}

std::string comparison_json(const Comparison& comparison) {
  Value::List variants;
  for (std::size_t index = 0; index < comparison.variants.size(); ++index) {
    const Comparison::Variant& variant = comparison.variants[index];
    Value::List rows;
    for (const Comparison::Row& row : comparison.rows) {
      if (Value json = json_of(row, index); !json.is_nothing()) rows.push_back(std::move(json));
    }
    Value::List runs(variant.runs.size());
    for (std::size_t seed = 0; seed < runs.size(); ++seed)
      runs[seed] = json_of(variant.runs[seed], comparison.seeds[seed]);
    variants.push_back(Value::table({{"name", variant.name},
                                     {"duration_s", variant.duration ? Value(*variant.duration) : Value()},
                                     {"warm_up_s", variant.warm_up},
                                     {"rows", rows},
                                     {"runs", runs}}));
  }
  return edit::to_json(Value::table({{"format", 1},
                                     {"confidence", 0.95},
                                     {"seeds", Value::list_of(comparison.seeds)},
                                     {"variants", variants},
                                     {"warnings", Value::list_of(comparison.warnings)}})) +
         '\n';
}

}  // namespace crossway::study
