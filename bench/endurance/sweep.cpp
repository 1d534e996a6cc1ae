#include "streets/ordeal.hpp"
#include "trials.hpp"

namespace crossway::endurance {
namespace {

using testing::first_fault;
using testing::with_only;

bool fails(const Scenario& scenario) {
  try {
    return !first_fault(scenario).empty();
  } catch (const InputError&) {
    return false;
  }
}

std::vector<std::string> fewest_parts(const Scenario& scenario) {
  std::vector<std::string> kept = testing::parts_of(scenario);
  for (const std::string& part : testing::parts_of(scenario)) {
    std::vector<std::string> fewer = kept;
    std::erase(fewer, part);
    if (fails(with_only(scenario, fewer))) kept = fewer;
  }
  return kept;
}

}  // namespace

nlohmann::json sweep(std::uint64_t seed) {
  const Scenario scenario = testing::random_site(seed);
  nlohmann::json result{{"seed", seed}, {"step", scenario.run.step}};
  try {
    if (first_fault(scenario).empty()) return result;
  } catch (const InputError& error) {
    result["refusal"] = error.what();
    return result;
  }
  const std::vector<std::string> parts = fewest_parts(scenario);
  result["fault"] = first_fault(with_only(scenario, parts));
  result["parts"] = parts;
  return result;
}

}  // namespace crossway::endurance
