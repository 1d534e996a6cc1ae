#include "serve/settings.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/json.hpp"
#include "world/inspect/demand.hpp"

namespace crossway::serve {

const Offer& Billing::offer() const {
  const auto found = std::ranges::find(offers, scenario, &Offer::id);
  if (found == offers.end()) throw std::logic_error("the scenario on show is not on offer");
  return *found;
}

std::string fresh_token() {
  static std::atomic<std::int64_t> last = std::chrono::system_clock::now().time_since_epoch().count();
  return std::to_string(++last);
}

std::string describe_settings(const World& world, const Settings& settings) {
  using Json = nlohmann::json;
  const DemandReport demand = inspect_demand(world);
  Json json{{"clockStart", world.settings().clock_start},
            {"sunStart", settings.sun_start},
            {"mix", Json::array()},
            {"walkers", demand.walker_scale},
            {"scenarios", Json::array()},
            {"scenario", settings.billing.scenario}};
  for (const DemandReport::Share& each : demand.mix) {
    json["mix"].push_back({{"kind", name_of(each.kind)}, {"factor", each.factor}, {"share", each.share}});
  }
  for (const Offer& offer : settings.billing.offers)
    json["scenarios"].push_back({{"id", offer.id}, {"name", offer.name}});
  if (const auto& failure = settings.failure) {
    json["failure"] = {{"scenario", failure->scenario}, {"message", failure->message}, {"count", failure->count}};
  }
  return json_text(json);
}

}  // namespace crossway::serve
