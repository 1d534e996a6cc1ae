#include "scenery/signal_heads.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"

namespace crossway::scenery {
namespace {

/// Beyond the stop line, so that the first driver can see the heads and the arm does not hide the line.
constexpr double kMastAhead = 1;
constexpr double kBarAhead = 0.3;
constexpr double kLampPitch = 0.62;
constexpr double kCycleLampPitch = 0.46;

/// A lane, or the narrow lanes that make up one cycle lane.
struct Mouth {
  const Track* lane = nullptr;  ///< The one nearest to the kerb.
  Band band;                    ///< Beside that lane.
  std::vector<const Track*> movements;
};

/// Movements whose lamps always look the same. The first is the one whose group is shown.
using Bundle = std::vector<const Track*>;

Aspect lamp_of(Aspect aspect) {
  if (aspect == Aspect::Permitted) return Aspect::Green;
  return aspect == Aspect::StopThenGo ? Aspect::Red : aspect;
}

bool look_alike(const Site& site, const Track& a, const Track& b) {
  const auto lamp = [](const Stage& stage, const Track& movement) {
    return lamp_of(stage.aspects.at(static_cast<std::size_t>(movement.signal_group)));
  };
  return a.signal == b.signal && std::ranges::all_of(site.signals[a.signal].stages, [&](const Stage& stage) {
           return lamp(stage, a) == lamp(stage, b);
         });
}

std::vector<Mouth> mouths_of(const Site& site, const Link& link) {
  std::vector<Mouth> mouths;
  for (const TrackId id : link.lanes) {
    const Track& lane = site.tracks[id];
    if (mouths.empty() || !is_cycle_lane(lane) || !is_cycle_lane(*mouths.back().lane)) {
      mouths.push_back({.lane = &lane, .band = Band::around(0, lane.width)});
    } else if (kerb_side(site) < 0) {
      mouths.back().band.left += lane.width;
    } else {
      mouths.back().band.right -= lane.width;
    }
    for (const Track* exit : exits_of(site, lane)) {
      if (exit->signal) mouths.back().movements.push_back(exit);
    }
  }
  return mouths;
}

/// One for each head that a lane needs, from right to left.
std::vector<Bundle> bundles_of(const Site& site, std::vector<const Track*> movements) {
  std::ranges::stable_sort(movements, {}, &Track::turn);
  std::vector<Bundle> bundles;
  for (const Track* movement : movements) {
    const auto alike =
        std::ranges::find_if(bundles, [&](const Bundle& other) { return look_alike(site, *movement, *other.front()); });
    (alike == bundles.end() ? bundles.emplace_back() : *alike).push_back(movement);
  }
  std::ranges::stable_sort(bundles, {}, [&](const Bundle& bundle) {
    const std::array leftness{0.0, 1.0, -1.0, -2 * kerb_side(site)};
    return leftness.at(std::to_underlying(bundle.front()->turn));
  });
  return bundles;
}

/// Whether the lanes that are not cycle lanes all start and stop together.
bool moves_as_one(const Site& site, const std::vector<Mouth>& mouths) {
  std::vector<const Track*> movements;
  for (const Mouth& mouth : mouths) {
    if (!is_cycle_lane(*mouth.lane)) movements.insert(movements.end(), mouth.movements.begin(), mouth.movements.end());
  }
  return bundles_of(site, movements).size() < 2;
}

/// Round if the head is for more than one direction. A turn back goes with whatever else its head is for.
Symbol arrow_for(const Site& site, const Bundle& bundle) {
  std::set<Turn> turns;
  for (const Track* movement : bundle) turns.insert(movement->turn);
  if (turns.size() > 1) turns.erase(Turn::Back);
  if (turns.size() > 1) return Symbol::Round;
  const Symbol back = kerb_side(site) < 0 ? Symbol::BackLeft : Symbol::BackRight;
  return std::array{Symbol::Straight, Symbol::Left, Symbol::Right, back}.at(std::to_underlying(*turns.begin()));
}

SignalHead head_for(const Site& site, const Track& lane, Band share, const Bundle& bundle, bool needs_arrow) {
  const Track& shown = *bundle.front();
  const double middle = (share.left + share.right) / 2;
  SignalHead head{.signal = shown.signal,
                  .group = shown.signal_group,
                  .position = raised(beside(lane.path, lane.length() + kMastAhead, middle), kHeadHeight),
                  .facing = -lane.path.direction_at(lane.length()),
                  .bar = raised(beside(lane.path, lane.length() + kBarAhead, middle), kPaintHeight),
                  .bar_width = share.left - share.right,
                  .symbol = needs_arrow ? arrow_for(site, bundle) : Symbol::Round};
  head.pitch = std::min(is_cycle_lane(lane) ? kCycleLampPitch : kLampPitch, 0.8 * head.bar_width);
  if (is_cycle_lane(lane) && (head.symbol == Symbol::Round || head.symbol == Symbol::Straight))
    head.symbol = Symbol::Bicycle;
  // A green arrow across oncoming traffic promises that the way is clear.
  const Turn across = kerb_side(site) < 0 ? Turn::Left : Turn::Right;
  const bool crosses = shown.turn == across || shown.turn == Turn::Back;
  head.permitted_symbol = crosses && head.symbol != Symbol::Bicycle ? Symbol::Round : head.symbol;
  head.has_sign = std::ranges::any_of(bundle, [](const Track* movement) { return movement->waiting_area > 0; });
  return head;
}

}  // namespace

std::vector<SignalHead> heads_of(const Site& site, const Link& link) {
  const std::vector<Mouth> mouths = mouths_of(site, link);
  const bool as_one = moves_as_one(site, mouths);
  std::vector<SignalHead> heads;
  std::vector<const Track*> shown;
  for (const Mouth& mouth : mouths) {
    const std::vector<Bundle> bundles = bundles_of(site, mouth.movements);
    const bool needs_arrows = is_cycle_lane(*mouth.lane) ? bundles.size() > 1 : !as_one;
    double right = mouth.band.right;
    for (const Bundle& bundle : bundles) {
      const double left = right + ((mouth.band.left - mouth.band.right) / static_cast<double>(bundles.size()));
      heads.push_back(
          head_for(site, *mouth.lane, {.right = std::exchange(right, left), .left = left}, bundle, needs_arrows));
      // Of the heads that look alike, the one furthest from the kerb has the countdown.
      for (std::size_t i = 0; i < shown.size(); ++i) {
        if (look_alike(site, *shown[i], *bundle.front())) heads[i].counts_down = false;
      }
      shown.push_back(bundle.front());
    }
  }
  return heads;
}

}  // namespace crossway::scenery
