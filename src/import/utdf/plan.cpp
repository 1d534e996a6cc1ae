// [Timeplans] and [Phases] as a ring-and-barrier plan. The phases are first laid along one cycle, where it is easy to
// see what an offset refers to, and who gets the time of a phase that is left out.

#include "import/utdf/plan.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <set>
#include <tuple>

namespace crossway::utdf {
namespace {

using scenario::Recall;
using NoteKind = ImportNote::Kind;

constexpr int kMostPhases = 32;
constexpr int kMostNodesOnAController = 8;
constexpr double kLongest = 1000;
constexpr double kSlack = 0.05;
constexpr double kUsualDetector = 15;

enum class ControlType : std::uint8_t { Pretimed, Actuated, SemiActuated, Coordinated };
enum class Reference : std::uint8_t { LastGreen, Yellow, Red, FirstGreen, Flashing };
enum class RecallCode : std::uint8_t { None, Min, Walk, Max, RestInWalk };

struct Slot {
  scenario::Phase phase;
  int side = 0;
  int ring = 0;
  int position = 0;
  double flashing = 0;
  bool inhibits_max = false;
  double start = 0;  ///< In the cycle.
  double end = 0;

  [[nodiscard]] double change() const { return phase.yellow + phase.all_red; }
  [[nodiscard]] bool shares_run_with(const Slot& other) const { return side == other.side && ring == other.ring; }
};

double in_tenths(double seconds) { return std::round(seconds * 10) / 10; }

/// Barrier, ring and position as three digits. Without them it is the usual dual ring.
int place_code(const Cell& cell, int number) {
  const int i = number - 1;
  return cell.whole(111, 999).value_or((100 * (1 + (i / 2 % 2) + (2 * (i / 8)))) + (10 * (1 + (i / 4 % 2))) + 1 +
                                       (i % 2));
}

std::optional<Slot> read_slot(const Records& records, const Block& block, int number) {
  const auto at = [&](std::string_view record) { return block.at(record, std::format("d{}", number)); };
  const auto usual = [&](std::string_view record) { return records.block("network", 0).at(record).number(0, 60); };
  const std::optional<double> most = at("maxgreen").number(0, kLongest);
  if (!most) {
    if (!at("mingreen").empty()) at("mingreen").refuse("is of a phase that has no MaxGreen", "give it one");
    return std::nullopt;
  }
  const int code = place_code(at("brp"), number);
  Slot slot{.side = code / 100, .ring = code / 10 % 10, .position = code % 10};
  scenario::Phase& phase = slot.phase;
  phase.source = at("maxgreen").source();
  phase.number = number;
  phase.max_green = std::max(1.0, in_tenths(*most));
  phase.green = std::clamp(in_tenths(at("mingreen").number(0, kLongest).value_or(5)), 1.0, *phase.max_green);
  phase.yellow = in_tenths(at("yellow").number(0, 60).value_or(usual("yellowtime").value_or(3.5)));
  phase.all_red = in_tenths(at("allred").number(0, 600).value_or(usual("allredtime").value_or(0.5)));
  phase.max_gap = std::max(0.1, at("vehext").number(0, 60).value_or(3));
  slot.inhibits_max = at("inhibitmax").flag(false);
  if (const double walk = at("walk").number(0, 600).value_or(0); walk > 0) {
    phase.walk = std::max(1.0, walk);
    slot.flashing = at("dontwalk").number(0, 600).value_or(0);
  }
  const auto recall = static_cast<RecallCode>(at("recall").whole(0, 4).value_or(0));
  if (recall != RecallCode::None) phase.recall = recall == RecallCode::Max ? Recall::Max : Recall::Min;
  if ((recall == RecallCode::Walk || recall == RecallCode::RestInWalk) && slot.flashing > 0) {
    phase.green = std::clamp(phase.walk + slot.flashing, phase.green, *phase.max_green);
  }
  return slot;
}

std::vector<int> nodes_on(const Block& timeplan, int controller) {
  std::vector nodes{controller};
  for (int i = 0; i < kMostNodesOnAController; ++i) {
    const int node = timeplan.at(std::format("node{}", i)).whole(0, kMostNodeNumber).value_or(0);
    if (node != 0 && !std::ranges::contains(nodes, node)) nodes.push_back(node);
  }
  return nodes;
}

int controller_of(const Records& records, int node) {
  if (!records.block("phases", node).empty()) return node;
  for (const int controller : records.nodes_in("timeplans")) {
    if (std::ranges::contains(nodes_on(records.block("timeplans", controller), controller), node)) return controller;
  }
  return node;
}

class PlanMaker {
 public:
  PlanMaker(const Records& records, const Node& node, scenario::TimingSheet& sheet, Notes& notes)
      : node_(&node), sheet_(&sheet), notes_(&notes) {
    const int controller = controller_of(records, node.id);
    timeplan_ = &records.block("timeplans", controller);
    is_shared_ = nodes_on(*timeplan_, controller).size() > 1;
    for (int number = 1; number <= kMostPhases; ++number) {
      if (auto slot = read_slot(records, records.block("phases", controller), number)) slots_.push_back(*slot);
    }
    std::ranges::stable_sort(slots_, {},
                             [](const Slot& slot) { return std::tuple(slot.side, slot.ring, slot.position); });
  }

  std::optional<scenario::Signal> make() {
    if (std::ranges::none_of(slots_, [&](const Slot& slot) { return serves_traffic(slot); })) return std::nullopt;
    const int usual = timeplan_->at("cyclelength").empty() ? 1 : 3;
    const auto type = static_cast<ControlType>(timeplan_->at("controltype").whole(0, 3).value_or(usual));
    if (is_shared_) note(NoteKind::Guessed, "nodes on one controller run its splits in full, so as to stay in step");
    is_fixed_ = is_shared_ || type == ControlType::Pretimed;
    scenario::Signal plan{.source = slots_.front().phase.source, .nema = true};
    if (is_fixed_ || type == ControlType::Coordinated) {
      coordinate(plan);
    } else {
      std::erase_if(slots_, [&](const Slot& slot) { return is_idle(slot); });
    }
    list_phases(plan);
    return plan;
  }

 private:
  void note(NoteKind kind, std::string reason, const std::string& detail = "") const {
    notes_->push_back({.kind = kind, .subject = node_->label() + detail, .reason = std::move(reason)});
  }

  [[nodiscard]] bool serves_traffic(const Slot& slot) const {
    return std::ranges::any_of(sheet_->movements, [&](const scenario::TimingSheet::Movement& movement) {
      return std::ranges::contains(movement.protected_in, slot.phase.number) ||
             std::ranges::contains(movement.permitted_in, slot.phase.number);
    });
  }

  /// Nothing here could call it: it is for a tram, say.
  [[nodiscard]] bool is_idle(const Slot& slot) const {
    return !is_fixed_ && slot.phase.recall == Recall::None && !serves_traffic(slot) &&
           !std::ranges::contains(node_->walk_only_phases, slot.phase.number);
  }

  /// Each ring waits for the other at a barrier. Returns the length of the cycle.
  double lay_along_cycle() {
    double barrier = 0;
    for (auto first = slots_.begin(); first != slots_.end();) {
      const auto last = std::find_if(first, slots_.end(), [&](const Slot& slot) { return slot.side != first->side; });
      const double start = barrier;
      for (auto slot = first; slot != last; ++slot) {
        slot->start = slot != first && slot->shares_run_with(*(slot - 1)) ? (slot - 1)->end : start;
        slot->end = slot->start + slot->phase.max_green.value_or(0) + slot->change();
        barrier = std::max(barrier, slot->end);
      }
      for (auto slot = first; slot != last; ++slot) {
        if (slot + 1 == last || !slot->shares_run_with(*(slot + 1))) slot->end = barrier;
      }
      first = last;
    }
    return barrier;
  }

  /// One in each ring of a side: those that the file names, or else the longest.
  [[nodiscard]] std::vector<int> main_phases(const std::vector<int>& named) const {
    const auto merit = [&](const Slot& slot) {
      return std::tuple(!is_idle(slot), std::ranges::contains(named, slot.phase.number), slot.end - slot.start);
    };
    const int side = std::ranges::max(slots_, {}, merit).side;
    std::map<int, const Slot*> best;
    for (const Slot& slot : slots_) {
      if (slot.side != side || is_idle(slot)) continue;
      const Slot*& chosen = best[slot.ring];
      if (chosen == nullptr || merit(slot) > merit(*chosen)) chosen = &slot;
    }
    std::vector<int> numbers;
    numbers.reserve(best.size());
    for (const auto& entry : best) numbers.push_back(entry.second->phase.number);
    return numbers;
  }

  /// The time in the cycle that the offset is of.
  [[nodiscard]] double reference_time(const std::vector<int>& numbers) const {
    const auto reference = static_cast<Reference>(timeplan_->at("referencedto").whole(0, 4).value_or(0));
    std::set<double> times;
    for (const Slot& slot : slots_) {
      if (!std::ranges::contains(numbers, slot.phase.number)) continue;
      const double yellow = slot.end - slot.change();
      const std::array by_reference{slot.start, yellow, slot.end, slot.start, yellow - slot.flashing};
      times.insert(by_reference.at(std::to_underlying(reference)));
    }
    return reference == Reference::LastGreen ? *times.rbegin() : *times.begin();
  }

  /// The main phases take up any difference between the splits and the cycle, if they can.
  double fit_cycle(double total, const std::vector<int>& main) {
    const double cycle = in_tenths(timeplan_->at("cyclelength").number(10, 3600).value_or(total));
    if (std::abs(cycle - total) < kSlack) return cycle;
    const auto is_main = [&](const Slot& slot) { return std::ranges::contains(main, slot.phase.number); };
    const auto can_take_it = [&](const Slot& slot) {
      return !is_main(slot) || slot.end - slot.start - slot.change() + cycle - total >= slot.phase.green;
    };
    const std::string detail = std::format(": {:.1f} s for {} s", total, cycle);
    if (!std::ranges::all_of(slots_, can_take_it)) {
      note(NoteKind::Guessed, "the splits do not fit the cycle, which is lengthened", detail);
      return in_tenths(total);
    }
    note(NoteKind::Guessed, "the splits do not add up to the cycle, and the coordinated phases make up for it", detail);
    for (Slot& slot : slots_) {
      if (is_main(slot)) slot.phase.max_green = slot.end - slot.start - slot.change() + cycle - total;
    }
    return in_tenths(lay_along_cycle());
  }

  /// As on a controller, the time of a phase that is skipped goes to the next, or else is spent at the barrier.
  void drop_idle_phases(double cycle) {
    std::map<int, double> side_ends;
    for (const Slot& slot : slots_) side_ends[slot.side] = std::max(side_ends[slot.side], slot.end);
    std::erase_if(slots_, [&](const Slot& slot) { return is_idle(slot); });
    double side_start = side_ends.at(slots_.back().side) - cycle;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      Slot& slot = slots_[i];
      if (i > 0 && slots_[i - 1].side != slot.side) side_start = side_ends.at(slots_[i - 1].side);
      slot.start = i > 0 && slot.shares_run_with(slots_[i - 1]) ? slots_[i - 1].end : side_start;
      if (i + 1 == slots_.size() || !slot.shares_run_with(slots_[i + 1])) slot.end = side_ends.at(slot.side);
    }
  }

  void coordinate(scenario::Signal& plan) {
    const int code = timeplan_->at("referencephase").whole(0, 9999).value_or(206);
    std::vector named{code / 100, code % 100};
    std::erase_if(named, [&](int number) {
      return std::ranges::none_of(slots_, [&](const Slot& slot) { return slot.phase.number == number; });
    });
    const double total = lay_along_cycle();
    plan.coordinated = main_phases(named);
    const double cycle = fit_cycle(total, plan.coordinated);
    const double shift = timeplan_->at("offset").number(-3600, 3600).value_or(0) -
                         reference_time(named.empty() ? plan.coordinated : named);
    drop_idle_phases(cycle);
    double first_start = kForever;
    for (Slot& slot : slots_) {
      const bool is_main = std::ranges::contains(plan.coordinated, slot.phase.number);
      if (is_main) first_start = std::min(first_start, slot.start);
      slot.phase.split = in_tenths(slot.end - slot.start);
      if (is_fixed_) slot.phase.recall = Recall::Max;
      // Its split alone then ends it.
      slot.phase.auto_max_green = is_main || is_fixed_ || slot.inhibits_max;
      if (slot.phase.auto_max_green) slot.phase.max_green.reset();
    }
    const double offset = in_tenths(first_start + shift);
    plan.offset = in_tenths(offset - (cycle * std::floor(offset / cycle)));
    plan.cycle = cycle;
  }

  void list_phases(scenario::Signal& plan) const {
    std::set<int> sides;
    std::set<int> rings;
    for (const Slot& slot : slots_) {
      sides.insert(slot.side);
      rings.insert(slot.ring);
    }
    const auto place_in = [](const std::set<int>& all, int one) {
      return static_cast<std::size_t>(std::distance(all.begin(), all.find(one)));
    };
    plan.rings.assign(rings.size(), scenario::RingOrder(sides.size()));
    for (const Slot& slot : slots_) {
      plan.rings[place_in(rings, slot.ring)][place_in(sides, slot.side)].push_back(slot.phase.number);
      plan.phases.push_back(slot.phase);
      if (slot.flashing > 0) sheet_->flashing[slot.phase.number] = slot.flashing;
    }
    std::ranges::sort(plan.phases, {}, &scenario::Phase::number);
  }

  const Node* node_;
  scenario::TimingSheet* sheet_;
  Notes* notes_;
  const Block* timeplan_ = nullptr;
  std::vector<Slot> slots_;  ///< By side, ring and position.
  bool is_shared_ = false;
  bool is_fixed_ = false;
};

/// A signal has one length of detector, so it takes that of its middle lane group.
double detector_length(const Node& node) {
  std::vector<double> reaches;
  for (const Approach& approach : node.approaches) {
    for (const LaneGroup& group : approach.groups) {
      if (group.detector_reach > 0) reaches.push_back(group.detector_reach);
    }
  }
  std::ranges::sort(reaches);
  return reaches.empty() ? kUsualDetector : std::min(100.0, in_tenths(reaches[reaches.size() / 2]));
}

}  // namespace

scenario::TimingSheet sheet_of(const Records& records, const Node& node, Notes& notes) {
  scenario::TimingSheet sheet{.source = node.source, .node = node.label(), .walk_only_phases = node.walk_only_phases};
  for (const Approach& approach : node.approaches) {
    for (const LaneGroup& group : approach.groups) sheet.movements.push_back(group.movement);
  }
  if (node.type != Node::Type::Signal) return sheet;
  sheet.plan = PlanMaker(records, node, sheet, notes).make();
  if (!sheet.plan) return sheet;
  sheet.plan->detector_setback = 0;
  sheet.plan->detector_length = detector_length(node);
  std::set<int> untimed;
  for (scenario::TimingSheet::Movement& movement : sheet.movements) {
    for (std::vector<int>* numbers : {&movement.protected_in, &movement.permitted_in}) {
      std::erase_if(*numbers, [&](int number) {
        if (std::ranges::contains(sheet.plan->phases, number, &scenario::Phase::number)) return false;
        untimed.insert(number);
        return true;
      });
    }
  }
  for (const int number : untimed) {
    notes.push_back({NoteKind::Dropped, std::format("{}: phase {}", node.label(), number), "the phase has no times"});
  }
  return sheet;
}

}  // namespace crossway::utdf
