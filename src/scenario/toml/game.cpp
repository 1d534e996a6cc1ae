#include "scenario/toml/game.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <memory>
#include <utility>

#include "core/game_rules.hpp"
#include "scenario/garage.hpp"
#include "scenario/names.hpp"
#include "scenario/physical.hpp"

namespace crossway::scenario {
namespace {

std::vector<std::string> read_models(const Value& cars, const Garage& garage) {
  std::map<std::string, bool> known;
  for (const CarModel& model : garage.models) known[model.name] = true;
  std::vector<std::string> names;
  for (const Value& car : cars.one_or_more()) {
    const std::string name = car.text();
    look_up(known, name, "car model", car.node().source);
    if (std::ranges::contains(names, name)) {
      throw InputError(car.node().source, "the game's cars have " + in_quotes(name) + " twice", "name each model once");
    }
    names.push_back(name);
  }
  if (names.empty())
    throw InputError(cars.node().source, "the game has no cars", "name a model, as in cars = [\"offroader\"]");
  return names;
}

void read_opponents(const Value& opponents, GameRules& rules) {
  if (opponents.is(Node::Type::Text)) {
    opponents.refuse("a number or a list", R"(write 3, or ["easy", "hard"]; "difficulty" sets the level of all)");
  }
  if (!opponents.is(Node::Type::List)) {
    rules.opponents = opponents.count({0, kMostOpponents});
    return;
  }
  for (const Value& level : opponents.list()) rules.lineup.push_back(level.choice<Difficulty>(kDifficultyNames));
  rules.opponents = static_cast<int>(rules.lineup.size());
  if (rules.opponents <= kMostOpponents) return;
  throw InputError(opponents.node().source, std::format("the game has {} opponents", rules.opponents),
                   std::format("list at most {}", kMostOpponents));
}

}  // namespace

void read_game(Reader& file, Scenario& scenario) {
  const auto table = file.find("game");
  if (!table) return;
  Reader reader(*table, "the game");
  GameRules rules{.cars = {"offroader", "hatchback", "saloon", "van"}};
  if (const auto cars = reader.find("cars")) {
    rules.cars = read_models(*cars, scenario.garage ? *scenario.garage : *garage_of_presets());
  }
  if (const auto opponents = reader.find("opponents")) read_opponents(*opponents, rules);
  reader.choose("difficulty", rules.difficulty, kDifficultyNames);
  reader.read("round_seconds", rules.round_seconds, {kShortestRound, kLongestRound});
  reader.finish();
  if (!scenario.physical || !scenario.physical->terrain) {
    throw InputError(reader.source(), "a game needs a terrain to be played on",
                     "add a [terrain], such as one with generate = \"island\"");
  }
  scenario.game = std::make_shared<const GameRules>(std::move(rules));
}

}  // namespace crossway::scenario
