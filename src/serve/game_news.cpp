#include "serve/game_news.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/json.hpp"
#include "game/state.hpp"
#include "scenery/scenery.hpp"
#include "site/physical.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

constexpr double kMostCellsAcross = 160;
/// In the order of their enum.
constexpr std::array kPhases{"menu", "countdown", "playing", "results"};

double rounded(double value) { return std::round(value * 1000) / 1000; }
std::string_view word_for(Difficulty difficulty) { return kDifficultyNames.at(std::to_underlying(difficulty)); }

char letter_for(const Terrain& terrain, Vec2 point) {
  if (terrain.water_level && terrain.height_at(point) < *terrain.water_level) return 'w';
  return kSurfaceNames.at(std::to_underlying(terrain.surface_at(point))).front();
}

Json describe_map(const Site& site, const Terrain& terrain) {
  const auto bounds = scenery::bounds_of(site);
  const Vec2 low = terrain.is_plain() ? bounds.low.xy() : terrain.origin;
  const Vec2 size = (terrain.is_plain() ? bounds.high.xy() : terrain.far_corner()) - low;
  const double cell = std::max({size.x, size.y, 1.0}) / kMostCellsAcross;
  const auto cells_in = [&](double metres) { return std::max(1L, std::lround(metres / cell)); };
  const auto [columns, rows] = std::pair(cells_in(size.x), cells_in(size.y));
  std::string ground;
  for (long row = 0; row < rows; ++row) {
    for (long column = 0; column < columns; ++column) {
      ground += letter_for(terrain, low + (Vec2{column + 0.5, row + 0.5} * cell));
    }
  }
  return {{"west", low.x}, {"south", low.y}, {"cell", cell}, {"columns", columns}, {"rows", rows}, {"ground", ground}};
}

Json describe(const game::Player& player) {
  return {{"name", player.name},     {"driver", player.driver}, {"car", player.car ? Json(player.car.index) : Json()},
          {"model", player.model},   {"score", player.score},   {"hits", player.hits},
          {"safe", player.is_safe()}};
}

Json describe(const game::Hit& hit) {
  return {{"id", hit.id},         {"time", rounded(hit.time)},
          {"by", hit.by},         {"on", hit.on},
          {"points", hit.points}, {"point", {rounded(hit.point.x), rounded(hit.point.y), rounded(hit.point.z)}}};
}

Json describe_but_clock(const game::State& state) {
  Json json{{"phase", kPhases.at(std::to_underlying(state.phase))},
            {"round", state.round},
            {"difficulty", word_for(state.difficulty)},
            {"seconds", state.seconds},
            {"players", Json::array()},
            {"hits", Json::array()}};
  for (const game::Player& player : state.players) json["players"].push_back(describe(player));
  for (const game::Hit& hit : state.hits) json["hits"].push_back(describe(hit));
  return json;
}

}  // namespace

Json describe_game(const Site& site) {
  const GameRules& rules = *site.game;
  const Physical bare;
  const Physical& physical = site.physical ? *site.physical : bare;
  Json json{{"cars", rules.cars},
            {"opponents", rules.opponents},
            {"difficulty", word_for(rules.difficulty)},
            {"seconds", rules.round_seconds},
            {"map", describe_map(site, physical.terrain)},
            {"fences", Json::array()},
            {"ramps", Json::array()}};
  for (const Prop& prop : physical.props) {
    if (prop.kind == PropKind::Ramp) json["ramps"].push_back({rounded(prop.position.x), rounded(prop.position.y)});
    if (prop.kind != PropKind::Fence) continue;
    const Vec3 half = prop.rotation.ahead() * (prop.size.x / 2);
    const Vec3 from = prop.position - half;
    const Vec3 to = prop.position + half;
    json["fences"].push_back({rounded(from.x), rounded(from.y), rounded(to.x), rounded(to.y)});
  }
  return json;
}

std::optional<std::string> GameNews::of(const game::State& state, Clock::time_point now) {
  Json json = describe_but_clock(state);
  std::string text = json_text(json);
  if (text == told_ && (state.seconds_left == seconds_left_ || now < clock_due_)) return std::nullopt;
  told_ = std::move(text);
  seconds_left_ = state.seconds_left;
  clock_due_ = now + kClockInterval;
  json["secondsLeft"] = rounded(state.seconds_left);
  json["time"] = rounded(state.time);
  return json_text(json);
}

}  // namespace crossway::serve
