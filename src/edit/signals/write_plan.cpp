#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "edit/signals/plan.hpp"

namespace crossway::edit::signals {
namespace {

using Test = std::function<bool(std::size_t)>;

/// Names for all the streams that are `needed`, and for none that is not `allowed`. Those that still fit stay.
Value::List names_for(const Streams& streams, const Value& old, bool walks, const Test& needed, const Test& allowed) {
  Value::List names;
  std::set<std::size_t> covered;
  const auto offer = [&](const std::string& name) {
    const std::vector<std::size_t> meant = streams.meant_by(name, walks);
    const auto is_new = [&](std::size_t i) { return needed(i) && !covered.contains(i); };
    if (!std::ranges::all_of(meant, allowed) || std::ranges::none_of(meant, is_new)) return;
    names.emplace_back(name);
    covered.insert_range(meant);
  };
  for (const Value& name : old.items()) offer(name.text());
  if (walks) offer("all");
  for (std::size_t i = 0; i < streams.size(); ++i) {
    if (streams[i].is_walk() != walks || !needed(i)) continue;
    if (!walks) offer(streams[i].road);
    offer(streams[i].name);
  }
  return names;
}

void write_streams(const Plan& plan, Phase& phase) {
  const auto put = [&](std::string_view key, bool walks, const Test& needed, const Test& allowed) {
    const Value::List names = names_for(*plan.streams, phase.written[key], walks, needed, allowed);
    if (names != phase.written[key].items() || names.empty()) phase.written.put(key, names.empty() ? Value() : names);
  };
  const auto is = [&](Way way) { return [&phase, way](std::size_t i) { return phase.ways[i] == way; }; };
  const auto walks = [&](std::size_t i) { return phase.has(i) && plan.names_walk[i]; };
  // "permitted" overrules "protected", which overrules "movements".
  put("movements", false, is(Way::Auto), [&](std::size_t i) { return phase.has(i); });
  put("protected", false, is(Way::Protected), [&](std::size_t i) { return phase.ways[i] >= Way::Protected; });
  put("permitted", false, is(Way::Permitted), is(Way::Permitted));
  put("crosswalks", true, walks, walks);
  if (!plan.has_vehicles(phase) && !plan.has_walks(phase)) phase.written.put("movements", Value::List{});
}

double green_key_of(const Phase& phase) { return phase.is_actuated ? phase.times.min_green : phase.green; }

void write_times(const Plan& plan, const Value& entry, Phase& phase) {
  const auto put = [&](std::string_view key, double seconds, double said) {
    if (std::abs(seconds - said) > 1e-6) phase.written.put(key, rounded(seconds));
  };
  if (entry["greens"].is_nothing()) put("green", green_key_of(phase), phase.said.min_green);
  if (phase.is_actuated) {
    put("max_green", phase.times.max_green, phase.said.max_green);
  } else {
    const bool inherits = plan.inherits_maximum && (plan.has_vehicles(phase) || !plan.has_walks(phase));
    phase.written.put("max_green", inherits ? Value(rounded(phase.green)) : Value());
  }
  put("yellow", phase.times.yellow, phase.said.yellow);
  put("all_red", phase.times.all_red, phase.said.all_red);
  const bool has_split = plan.has_splits && entry["splits"].is_nothing();
  phase.written.put("split", has_split ? Value(rounded(split_of(plan, phase))) : Value());
}

/// Crosswalks are named only where layout would otherwise put them elsewhere.
void settle_walks(Plan& plan) {
  const bool has_walk_phase = std::ranges::any_of(plan.phases, [&](const Phase& phase) {
    return !phase.is_added && !plan.has_vehicles(phase) && plan.has_walks(phase);
  });
  if (!has_walk_phase && walks_fall_into_place(plan)) return;
  plan.names_walk.assign(plan.names_walk.size(), true);
  for (Phase& phase : plan.phases) phase.is_added = false;
}

void number_phases(Plan& plan) {
  for (Phase& phase : plan.phases) {
    if (!plan.described().nema) {
      phase.order = static_cast<std::size_t>(phase.side);
      phase.number = phase.side + 1;
    } else if (!phase.is_added) {
      int number = std::max(1, phase.number);
      while (phase.number == 0 && std::ranges::contains(plan.phases, number, &Phase::number)) ++number;
      phase.number = number;
      phase.written.put("number", number);
    }
  }
}

bool has_standard_rings(const Plan& plan) {
  const auto is_standard = [](const Phase& phase) {
    return phase.is_added || (phase.ring == (phase.number - 1) / 4 && phase.side == (phase.number - 1) % 4 / 2);
  };
  const auto number_of = [](const Phase& phase) { return phase.number; };
  auto written = plan.phases | std::views::filter([](const Phase& phase) { return !phase.is_added; });
  return plan.described().rings.empty() && plan.streams->signal().described.rings.empty() &&
         std::ranges::all_of(plan.phases, is_standard) && std::ranges::is_sorted(written, {}, number_of) &&
         std::ranges::all_of(written, [](const Phase& phase) { return phase.number <= 8; });
}

Value rings_of(const Plan& plan) {
  const int last_ring = std::ranges::max_element(plan.phases, {}, &Phase::ring)->ring;
  Value::List rings(static_cast<std::size_t>(last_ring) + 1,
                    Value::List(static_cast<std::size_t>(plan.sides()), Value::List{}));
  for (const Phase& phase : plan.phases) {
    if (!phase.is_added) rings[phase.ring].list()[phase.side].list().emplace_back(phase.number);
  }
  return rings;
}

/// Each ring on one side of the barrier needs a coordinated phase. One that has lost it takes its longest.
void keep_coordinated(Plan& plan) {
  const auto rank = [](const Phase& phase) { return std::tuple(phase.is_coordinated, !phase.is_added, phase.green); };
  const int side = std::ranges::max_element(plan.phases, {}, rank)->side;
  std::map<int, Phase*> best;
  for (Phase& phase : plan.phases) {
    if (phase.side != side) continue;
    Phase*& own = best[phase.ring];
    if (own == nullptr || rank(phase) > rank(*own)) own = &phase;
  }
  for (const auto& [ring, phase] : best) phase->is_coordinated = true;
}

void write_coordinated(const Plan& plan, Value& entry) {
  std::vector<int> numbers;
  for (const Phase& phase : plan.phases) {
    if (phase.is_coordinated) numbers.push_back(phase.number);
  }
  std::vector<int> given = plan.described().coordinated;
  if (given.empty()) given = plan.described().nema ? std::vector{2, 6} : std::vector{1};
  if (!numbers.empty() && !std::ranges::is_permutation(numbers, given))
    entry.put("coordinated", Value::list_of(numbers));
}

}  // namespace

void write_plan(Plan plan, Document& document) {
  settle_walks(plan);
  number_phases(plan);
  if (plan.streams->signal().laid_out().timings[plan.index].cycle > 0) keep_coordinated(plan);
  const KeyPath path = plan.streams->signal().path_in(document, plan.index);
  Value entry = document.get(path);
  std::vector<const Phase*> in_file;
  for (Phase& phase : plan.phases) {
    if (phase.is_added) continue;
    write_streams(plan, phase);
    write_times(plan, entry, phase);
    in_file.push_back(&phase);
  }
  std::ranges::stable_sort(in_file, {}, &Phase::order);
  const auto list_of = [&](const std::function<Value(const Phase&)>& value_of) {
    Value::List list(in_file.size());
    std::ranges::transform(in_file, list.begin(), [&](const Phase* phase) { return value_of(*phase); });
    return list;
  };
  if (!entry["greens"].is_nothing())
    entry.put("greens", list_of([](const Phase& each) { return rounded(green_key_of(each)); }));
  if (!entry["splits"].is_nothing())
    entry.put("splits", list_of([&](const Phase& each) { return rounded(split_of(plan, each)); }));
  if (plan.described().cycle) entry.put("cycle", rounded(cycle_of(plan)));
  if (plan.described().nema && !has_standard_rings(plan)) entry.put("rings", rings_of(plan));
  write_coordinated(plan, entry);
  entry.put("phases", list_of(&Phase::written));
  document.set(path, entry);
}

void detach_plans(const Streams& streams, Document& document) {
  const Signal& signal = streams.signal();
  const auto is_timing = [](const Value::Member& member) {
    return !std::ranges::contains(std::array<std::string_view, 5>{"id", "from", "until", "flash", "offset"},
                                  member.first);
  };
  for (std::size_t index = 1; index < signal.plan_count(); ++index) {
    const Value& own = signal.written(index);
    // One that has phases may yet have the main plan's cycle or rings.
    const bool shares = own["phases"].is_nothing() || signal.described.cycle || signal.described.nema;
    if (shares && std::ranges::any_of(own.members(), is_timing)) write_plan(read_plan(streams, index), document);
  }
}

}  // namespace crossway::edit::signals
