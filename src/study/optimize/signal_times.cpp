#include "study/optimize/signal_times.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <utility>

#include "layout/signals/splits.hpp"

namespace crossway::study {
namespace {

using edit::Value;
using edit::signals::Phase;

constexpr double kBaseSaturationFlow = 1900.0 / 3600;
/// An actuated green may run to this many times what a fixed plan would give it, as in the plans that layout makes.
constexpr double kHeadroom = 1.5;

double up_to_tenths(double seconds) { return std::ceil((seconds * 10) - 1e-6) / 10; }

/// The longest of each ring, on the side that has the longest of all.
void choose_coordinated(edit::signals::Plan& plan) {
  const auto length = [&](const Phase& phase) { return plan.has_vehicles(phase) ? phase.green : 0; };
  const int side = std::ranges::max_element(plan.phases, {}, length)->side;
  std::map<int, Phase*> longest;
  for (Phase& phase : plan.phases) {
    if (phase.side != side) continue;
    Phase*& own = longest[phase.ring];
    if (own == nullptr || length(phase) > length(*own)) own = &phase;
  }
  for (const auto& [ring, phase] : longest) phase->is_coordinated = true;
}

/// The greens in which a movement is protected or, if there are none, those in which it goes.
std::vector<std::size_t> greens_serving(const SignalPlan& plan, const std::vector<Green>& greens, int group) {
  std::vector<std::size_t> going;
  std::vector<std::size_t> protecting;
  for (std::size_t i = 0; i < greens.size(); ++i) {
    const Aspect aspect = plan.stages[greens[i].stage].aspects[group];
    if (is_go(aspect)) going.push_back(i);
    if (aspect == Aspect::Green) protecting.push_back(i);
  }
  return protecting.empty() ? going : protecting;
}

}  // namespace

bool runs_free(const SignalPlan& signal, std::size_t plan) {
  const SignalTiming& timing = signal.timings.at(plan);
  if (timing.mode == SignalTiming::Mode::Rings) return timing.cycle <= 0;
  return std::ranges::any_of(std::span(signal.stages).subspan(timing.first_stage, timing.stage_count),
                             [](const Stage& stage) { return stage.max_duration > stage.min_duration; });
}

SignalTimes::SignalTimes(edit::signals::Signal signal, std::size_t plan, double min_green, bool has_neighbours)
    : signal_(std::move(signal)), index_(plan) {
  phasing_.name = signal_.described.id;
  given_.offset = signal_.plan(index_).offset;
  if (signal_.has_stages()) {
    read_stages(min_green);
  } else {
    read_phases(min_green, has_neighbours);
  }
  phasing_.has_offset = !phasing_.runs_free;
}

void SignalTimes::read_phases(double min_green, bool has_neighbours) {
  streams_ = std::make_unique<edit::signals::Streams>(signal_);
  phases_ = edit::signals::read_plan(*streams_, index_);
  const bool is_free = was_free();
  phasing_.runs_free = is_free && !has_neighbours;
  for (Phase& phase : phases_.phases) {
    if (is_free) phase.green = phase.times.max_green;
  }
  if (is_free && has_neighbours) {
    phases_.has_splits = true;
    choose_coordinated(phases_);
  }

  // Within splits, a green has room for its minimum and its walks, whether or not they are called.
  edit::signals::Plan strict = phases_;
  strict.has_splits = true;
  for (const Phase& phase : strict.phases) {
    const auto has_traffic = [&](const Phase& other) {
      return (&other == &phase || (other.side == phase.side && other.ring != phase.ring)) && strict.has_vehicles(other);
    };
    Slot slot{.label = phase.is_added ? "walk" : std::format("phase {}", phase.number),
              .ring = phase.ring,
              .side = phase.side,
              .lost = split_of(strict, phase) - phase.green,
              .least = phase.green,
              .is_adjustable = !phase.is_added && std::ranges::any_of(strict.phases, has_traffic)};
    if (slot.is_adjustable) slot.least = up_to_tenths(std::max(min_green, least_green(strict, phase)));
    // With a maximum no longer than its minimum it would not be actuated.
    if (slot.is_adjustable && phasing_.runs_free && phase.is_actuated) {
      slot.least = std::max(slot.least, phase.times.min_green + 1);
    }
    phasing_.slots.push_back(std::move(slot));
    given_.greens.push_back(edit::rounded(phase.green));
  }
}

void SignalTimes::read_stages(double min_green) {
  const SignalPlan& plan = signal_.laid_out();
  const SignalTiming& timing = plan.timings[index_];
  stages_ = greens_of(plan, static_cast<int>(index_));
  phasing_.runs_free = was_free();
  for (const Green& green : stages_) {
    Slot slot{.label = std::format("stage {}", green.stage - timing.first_stage),
              .side = static_cast<int>(phasing_.slots.size()),
              .least = std::max(min_green, green.least + (green.actuated ? 1 : 0))};
    // All that comes before the next green.
    for (std::uint32_t i = 1; i < timing.stage_count; ++i) {
      const auto next =
          static_cast<int>(timing.first_stage + ((green.stage - timing.first_stage + i) % timing.stage_count));
      if (std::ranges::contains(stages_, next, &Green::stage)) break;
      slot.lost += plan.stages[next].min_duration;
    }
    phasing_.slots.push_back(std::move(slot));
    given_.greens.push_back(green.seconds);
  }
}

Timing SignalTimes::webster(const layout::Volumes& volumes, std::optional<double> cycle) const {
  Timing timing{.greens = streams_ ? webster_of_phases(volumes, cycle) : webster_of_stages(volumes, cycle),
                .offset = given_.offset};
  for (std::size_t i = 0; i < timing.greens.size(); ++i) {
    const bool is_actuated = streams_ ? phases_.phases[i].is_actuated : stages_[i].actuated;
    if (phasing_.runs_free && is_actuated) timing.greens[i] = std::round(timing.greens[i] * kHeadroom);
    if (!phasing_.slots[i].is_adjustable) timing.greens[i] = given_.greens[i];
  }
  return timing;
}

/// Layout's own, for these phases as a fixed plan with no greens given.
std::vector<double> SignalTimes::webster_of_phases(const layout::Volumes& volumes, std::optional<double> cycle) const {
  layout::Phases phases = layout::make_phases(streams_->as_it_runs(), signal_.plan(index_));
  for (layout::PlacedPhase& phase : phases) {
    phase.timing.auto_green = phase.timing.auto_green || !phase.green.empty();
    phase.timing.auto_max_green = false;
    phase.timing.max_green.reset();
    phase.timing.split.reset();
  }
  layout::SignalledJunction junction = streams_->as_it_runs();
  junction.volumes = &volumes;
  layout::time_phases(junction, {.cycle = cycle}, phases);
  std::vector<double> greens(phases.size());
  std::ranges::transform(phases, greens.begin(), [](const layout::PlacedPhase& each) { return each.timed.min_green; });
  return greens;
}

/// A movement's traffic is shared among the stages that serve it, and a stage goes by its busiest lane.
std::vector<double> SignalTimes::webster_of_stages(const layout::Volumes& volumes, std::optional<double> cycle) const {
  const Site& site = *signal_.model->site;
  std::vector<layout::Claim> claims(stages_.size());
  std::ranges::transform(phasing_.slots, claims.begin(), [](const Slot& slot) -> layout::Claim {
    return {.side = slot.side, .lost = slot.lost, .least = slot.lost + slot.least, .stretches = true};
  });
  std::map<std::pair<std::size_t, TrackId>, double> on_lane;
  const auto is_own = [&](TrackId id) { return site.tracks[id].signal == signal_.id; };
  for (const JunctionId junction : site.junctions.ids()) {
    if (std::ranges::none_of(site.junctions[junction].movements, is_own)) continue;
    for (const auto& [id, cars] : volumes.at(site, junction)) {
      if (!is_own(id)) continue;
      const Track& movement = site.tracks[id];
      const double given = site.tracks[movement.from].saturation_flow;
      const std::vector<std::size_t> serving = greens_serving(signal_.laid_out(), stages_, movement.signal_group);
      for (const std::size_t green : serving) {
        double& ratio = on_lane[{green, movement.from}];
        ratio += cars / static_cast<double>(serving.size()) / (given > 0 ? given : kBaseSaturationFlow);
        claims[green].flow_ratio = std::max(claims[green].flow_ratio, ratio);
      }
    }
  }
  std::vector<double> greens = layout::share_cycle(claims, cycle.value_or(layout::best_cycle(claims))).value();
  for (std::size_t i = 0; i < greens.size(); ++i) greens[i] -= claims[i].lost;
  return greens;
}

void SignalTimes::write(const Timing& timing, edit::Document& document) const {
  if (streams_) write_phases(timing, document);
  const edit::KeyPath path = signal_.path_in(document);
  Value entry = document.get(path);
  // Its other plans keep the offsets that they took from the main one.
  for (std::size_t other = 1; index_ == 0 && timing.offset != given_.offset && other < signal_.plan_count(); ++other) {
    entry.member("plans").list()[other - 1].put("offset", signal_.plan(other).offset);
  }
  Value& own = index_ == 0 ? entry : entry.member("plans").list()[index_ - 1];
  if (!streams_ && own["stages"].is_nothing()) own.put("stages", entry["stages"]);
  if (!streams_) write_stages(timing, own);
  if (timing.offset != given_.offset) own.put("offset", timing.offset);
  if (phases_.has_splits) own.put("cycle", edit::rounded(cycle_of(phasing_, timing)));
  document.set(path, entry);
}

void SignalTimes::write_phases(const Timing& timing, edit::Document& document) const {
  edit::signals::Plan plan = phases_;
  for (std::size_t i = 0; i < plan.phases.size(); ++i) {
    Phase& phase = plan.phases[i];
    if (!phasing_.slots[i].is_adjustable) continue;
    phase.green = timing.greens[i];
    if (!phase.is_actuated) phase.times.min_green = phase.green;
    const bool has_own_maximum = phase.is_actuated && plan.has_splits;
    phase.times.max_green = has_own_maximum ? std::max(phase.times.max_green, phase.green) : phase.green;
  }
  if (index_ == 0) edit::signals::detach_plans(*streams_, document);
  edit::signals::write_plan(std::move(plan), document);
}

void SignalTimes::write_stages(const Timing& timing, Value& entry) const {
  const std::uint32_t first = signal_.laid_out().timings[index_].first_stage;
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    Value& stage = entry.member("stages").list().at(stages_[i].stage - first);
    stage.put("max_duration", {}).put(stages_[i].actuated ? "max_duration" : "duration", timing.greens[i]);
  }
}

}  // namespace crossway::study
