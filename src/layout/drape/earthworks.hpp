#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "layout/drape/laid.hpp"
#include "site/terrain.hpp"

namespace crossway::layout::drape {

/// Cuts and fills a terrain to fit what lies on it, in stages. The ground under one stage's beds is left alone by the
/// later ones.
class Earthworks {
 public:
  /// Where the beds of roads overlap the lowest wins, so that no land covers any. Otherwise the nearest does.
  enum class Stage : std::uint8_t { Roads, Buildings, Landings, Paths, Done };

  /// On a map the land stays over tunnels and under bridges, so that what lies on it passes them. A raised road there
  /// is mostly a ramp, and is banked up but for where it spans a road, a valley or ground that is kept low.
  Earthworks(Terrain& terrain, bool from_map);

  /// Only on a map.
  void keep_low(Vec2 from, Vec2 to, double width);

  void add_strip(const Laid& line, double width);
  void add_area(const Laid& outline);
  /// A level disc, unless another bed is too near to leave room for a bank.
  void add_landing(Vec2 centre, double radius);
  /// Brings the ground to the beds, with banks beside them, and starts the next stage.
  void finish_stage();

 private:
  /// `gap` is from the edge of the bed.
  void offer(std::size_t sample, double height, double own, double gap);
  void add_leg(const Laid& line, std::size_t end, double half_width);
  [[nodiscard]] bool is_banked(std::size_t sample, double foot) const;
  void keep_clear();
  void spread(std::vector<float>& depths) const;

  struct Claim {
    Stage stage = Stage::Done;  ///< For none.
    float height = 0;
    float gap = 0;
  };

  Terrain* terrain_;
  double verge_;  ///< Every triangle that a bed touches has its corners within this of it.
  Stage stage_ = Stage::Roads;
  std::vector<Claim> claims_;
  // What tunnels and bridges leave to each sample. Empty unless it is a map.
  std::vector<float> lowest_;
  std::vector<float> highest_;
  std::vector<bool> kept_low_;
};

}  // namespace crossway::layout::drape
