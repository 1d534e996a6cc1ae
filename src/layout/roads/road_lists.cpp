// The lists in which a junction names its roads. An edit may have removed or split one since, so a name that does not
// fit is ignored.

#include <algorithm>

#include "layout/roads/passes.hpp"

namespace crossway::layout::roads {
namespace {

class ListChecker {
 public:
  ListChecker(const Plan& plan, const scenario::Junction& junction) : plan_(&plan), junction_(&junction) {}

  void check() const {
    for (const std::string& name : junction_->stop_signs) check(name, "stop_signs", true, false);
    for (const std::string& name : junction_->give_way_signs) check(name, "give_way_signs", true, false);
    if (junction_->crosswalk_roads) {
      for (const std::string& name : *junction_->crosswalk_roads) check(name, "crosswalk_roads", true, true);
    }
    for (const std::vector<std::string>& turn : junction_->banned_turns) {
      for (std::size_t i = 0; i < turn.size(); ++i) {
        check(turn[i], "banned_turns", i + 2 == turn.size(), i + 1 == turn.size());
      }
    }
  }

 private:
  [[nodiscard]] bool is_here(const Arm& arm) const { return plan_->nodes[arm.junction].described == junction_; }

  /// With neither `may_arrive` nor `may_leave`, it may be anywhere.
  void check(const std::string& name, std::string_view key, bool may_arrive, bool may_leave) const {
    const auto found = plan_->ways_by_name.find(name);
    std::string fault = "there is no such road";
    if (found != plan_->ways_by_name.end()) {
      const Way& way = *found->second;
      if (!may_arrive && !may_leave) return;
      if ((may_arrive && is_here(way.arrival())) || (may_leave && is_here(way.departure()))) return;
      fault = may_arrive ? "it does not lead into the junction" : "it does not lead out of the junction";
    }
    plan_->site().warnings.push_back(in_quotes(name) + " in the " + std::string(key) + " of junction " +
                                     in_quotes(junction_->id) + " is ignored: " + fault);
  }

  const Plan* plan_;
  const scenario::Junction* junction_;
};

}  // namespace

void check_road_lists(const Plan& plan) {
  if (plan.from_map()) return;
  for (const scenario::Junction& junction : plan.draft->scenario->junctions) ListChecker(plan, junction).check();
}

}  // namespace crossway::layout::roads
