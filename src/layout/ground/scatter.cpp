#include <cmath>
#include <format>
#include <numbers>

#include "core/random.hpp"
#include "layout/ground/thicket.hpp"
#include "scenario/names.hpp"

namespace crossway::layout::ground {
namespace {

/// It gives up after this many places in a row have not suited.
constexpr int kMostTries = 5000;
constexpr int kMostCopies = 20000;
constexpr double kMostTriesByDensity = 4e6;
constexpr double kCell = 8;

class Sower {
 public:
  Sower(const Work& work, const scenario::Scatter& scatter, Thicket& thicket)
      : work_(&work),
        scatter_(&scatter),
        thicket_(&thicket),
        region_(scatter.area, work, scatter.prop.source),
        copy_(scatter.prop) {}

  void sow_count() {
    Random random(scatter_->prop.seed, scatter_->prop.kind);
    for (int tries = 0; placed_ < scatter_->count && tries < kMostTries; ++tries) {
      if (try_one(region_.south_west(), region_.north_east(), random)) tries = 0;
    }
    if (placed_ == scatter_->count) return;
    work_->warn(
        scatter_->prop.source,
        std::format("scatter {} found room for only {} of {}. Widen its area, lower its clearance, or raise its "
                    "max_slope_deg",
                    in_quotes(scatter_->prop.id), placed_, scatter_->count));
  }

  /// Each square of the ground has its own tries, so that what happens in one moves nothing in another.
  void sow_density(double density) {
    const auto cell_of = [](double place) { return static_cast<int>(std::floor(place / kCell)); };
    const Vec2 size = region_.north_east() - region_.south_west();
    spend(size.x * size.y / (kCell * kCell));
    for (int row = cell_of(region_.south_west().y); row <= cell_of(region_.north_east().y); ++row) {
      for (int column = cell_of(region_.south_west().x); column <= cell_of(region_.north_east().x); ++column) {
        const Vec2 low{column * kCell, row * kCell};
        if (is_far_from_stroke(low + Vec2{kCell / 2, kCell / 2})) continue;
        Random random(scatter_->prop.seed, scatter_->prop.kind, row, column);
        const int tries = static_cast<int>((density * kCell * kCell) + random.uniform());
        for (int i = 0; i < tries; ++i) try_one(low, low + Vec2{kCell, kCell}, random);
        spend(tries);
      }
    }
  }

 private:
  bool try_one(Vec2 low, Vec2 high, Random& random) {
    const scenario::Prop& like = scatter_->prop;
    copy_.position = {random.between(low.x, high.x), random.between(low.y, high.y)};
    const double scale = random.between(scatter_->scale.from, scatter_->scale.to);
    const double angle = random.between(0, 2 * std::numbers::pi);
    copy_.seed = random.bits();
    copy_.size = like.size * scale;
    if (!region_.contains(copy_.position) || !thicket_->suits(*scatter_, copy_)) return false;
    copy_.id = like.id + "." + std::to_string(placed_++);
    copy_.heading = {std::cos(angle), std::sin(angle)};
    copy_.mass = like.mass * scale * scale * scale;
    thicket_->add(*scatter_, copy_);
    return true;
  }

  [[nodiscard]] bool is_far_from_stroke(Vec2 point) const {
    const scenario::Area& area = scatter_->area;
    return !area.points.empty() && distance_to_stroke(point, area.points) > area.radius + kCell;
  }

  void spend(double tries) {
    spent_ += tries;
    if (spent_ <= kMostTriesByDensity && placed_ <= kMostCopies) return;
    throw InputError(scatter_->prop.source,
                     std::format("scatter {} is too large: the most is 20,000 copies", in_quotes(scatter_->prop.id)),
                     "lower its per_hectare, or make its area smaller");
  }

  const Work* work_;
  const scenario::Scatter* scatter_;
  Thicket* thicket_;
  Region region_;
  scenario::Prop copy_;
  int placed_ = 0;
  double spent_ = 0;
};

void sow(const Work& work, const scenario::Scatter& scatter, Thicket& thicket) {
  if (scatter.area.is_everywhere() && work.made.terrain.is_plain()) {
    throw InputError(scatter.prop.source,
                     "scatter " + in_quotes(scatter.prop.id) + " has no area, and the ground has no edge",
                     "give it an outline, a course, or a position and a radius; or add a [terrain]");
  }
  Sower sower(work, scatter, thicket);
  if (scatter.density) {
    sower.sow_density(*scatter.density);
  } else {
    sower.sow_count();
  }
}

}  // namespace

void scatter_props(Work& work) {
  Thicket thicket(work);
  for (const scenario::Scatter& scatter : work.given->scatters) {
    if (scatter.makes == scenario::Scatter::Makes::Clearing) {
      thicket.erase(scatter);
    } else {
      sow(work, scatter, thicket);
    }
  }
  thicket.finish();
}

}  // namespace crossway::layout::ground
