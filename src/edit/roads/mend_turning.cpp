#include <algorithm>
#include <utility>

#include "edit/roads/mend.hpp"
#include "layout/demand/ways.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

/// Tries one share at a time on the new roads.
class Turns {
 public:
  explicit Turns(const Mending& mending) : mending_(&mending) {}

  /// The entry as it fits the way that was called `former`, without its `road`. Nothing if no share is left.
  Value shares_for(Value entry, const std::string& former) {
    const Succession& succession = *mending_->succession;
    const std::string road = succession.arriving(former);
    if (!mending_->link(road)) return {};
    const Succession::Way* way = succession.way(former);
    const bool is_touched = way == nullptr || way->end->touched;
    double total = 0;
    for (std::size_t turn = 0; turn < scenario::kTurnNames.size(); ++turn) {
      const std::string_view key = scenario::kTurnNames.at(turn);
      const double share = entry[key].number_or(0);
      if (share > 0 && is_touched && !exists(road, {.turn = static_cast<Turn>(turn), .share = 1})) entry.put(key, {});
      total += entry[key].number_or(0);
    }
    const Value written = entry["to"];
    Value::Table given = written.is_table() ? written.members() : Value::Table{};
    if (!written.is_table() && !written.is_nothing()) given.emplace_back(written.text(), 1);
    Value::Table kept;
    for (const auto& [name, share] : given) {
      const std::string next = succession.leaving(succession.meant_onward(name));
      if (!mending_->link(next) || (is_touched && !exists(road, {.to_road = next, .share = 1}))) continue;
      kept.emplace_back(succession.spelt_onward(next, name), share);
      total += share.number();
    }
    if (kept != given) entry.put("to", kept.empty() ? Value() : Value(kept));
    return total > 0 ? entry.put("road", {}) : Value();
  }

 private:
  bool exists(const std::string& road, const scenario::TurningShares::Share& share) {
    if (draft_.scenario == nullptr) {
      draft_ = *mending_->draft;
      draft_.scenario = &scenario_;
    }
    scenario_.turning_shares = {{.road = road, .shares = {share}}};
    return succeeds([&] { layout::share_ways(draft_); });
  }

  const Mending* mending_;
  Scenario scenario_;
  layout::Draft draft_;
};

}  // namespace

void mend_turning(const Mending& mending) {
  Turns turns(mending);
  Value::List parted;
  mend_each(mending.document(), "turning", [&](const Value& entry) -> Value {
    // The roads of one entry may no longer have the same turns.
    std::vector<std::pair<Value, Names>> groups;
    for (const std::string& road : names_in(entry["road"])) {
      const Value shares = turns.shares_for(entry, road);
      if (shares.is_nothing()) continue;
      auto group = std::ranges::find(groups, shares, &std::pair<Value, Names>::first);
      if (group == groups.end()) group = groups.insert(group, {shares, {}});
      group->second.push_back(mending.succession->arriving(road));
    }
    for (std::size_t i = 1; i < groups.size(); ++i) {
      Value& other = parted.emplace_back(Value::table({{"road", as_written(groups[i].second, {})}}));
      for (const auto& [key, value] : groups[i].first.members()) {
        if (key != "id") other.put(key, value);
      }
    }
    if (groups.empty()) return {};
    return groups.front().first.put("road", as_written(groups.front().second, entry["road"]));
  });
  for (const Value& entry : parted) mending.document().add("turning", entry);
}

}  // namespace crossway::edit::roads
