// Generated ground is a sum of plane waves, so that its wavelengths and its spectrum are exactly those asked for.

#include <algorithm>
#include <cmath>
#include <format>
#include <numbers>
#include <span>

#include "core/random.hpp"
#include "layout/ground/samples.hpp"

namespace crossway::layout::ground {
namespace {

using scenario::Landform;

constexpr double kTurn = 2 * std::numbers::pi;
constexpr int kHillWaves = 40;
constexpr double kUsualWavelength = 120;
// ISO 8608's band and its reference, in cycles a metre.
constexpr Span kRoughBand{.from = 0.011, .to = 2.83};
constexpr double kReferenceFrequency = 0.1;
constexpr double kWavesInAnOctave = 32;
/// In cycles a sample. A grid can hold up to a half.
constexpr double kFinestWave = 0.35;

enum class Purpose : std::uint8_t { Hills, Coast, Crags, Roughness };

struct Wave {
  Vec2 frequency;  ///< Cycles a metre.
  double amplitude = 0;
  double phase = 0;
};

/// With a period, each wave is turned or stretched to fit a whole number of times into it, from south to north.
void add_waves(const Terrain& grid, std::span<const Wave> waves, double period, std::vector<float>& heights) {
  // A strip at a time, so that the tables of every wave's eastward part stay in the cache.
  constexpr std::size_t kStrip = 256;
  std::vector<float> north_sines(waves.size() * grid.rows);
  std::vector<float> north_cosines(north_sines.size());
  for (std::size_t w = 0; w < waves.size(); ++w) {
    const double frequency = period > 0 ? std::round(waves[w].frequency.y * period) / period : waves[w].frequency.y;
    for (std::size_t row = 0; row < grid.rows; ++row) {
      const double angle = kTurn * frequency * (grid.origin.y + (grid.spacing.y * row));
      north_sines[(row * waves.size()) + w] = static_cast<float>(waves[w].amplitude * std::sin(angle));
      north_cosines[(row * waves.size()) + w] = static_cast<float>(waves[w].amplitude * std::cos(angle));
    }
  }
  std::vector<float> sines(waves.size() * kStrip);
  std::vector<float> cosines(sines.size());
  for (std::size_t first = 0; first < grid.columns; first += kStrip) {
    const std::size_t width = std::min(kStrip, grid.columns - first);
    for (std::size_t i = 0; i < sines.size(); ++i) {
      const Wave& wave = waves[i / kStrip];
      const double x = grid.origin.x + (grid.spacing.x * (first + (i % kStrip)));
      sines[i] = static_cast<float>(std::sin((kTurn * wave.frequency.x * x) + wave.phase));
      cosines[i] = static_cast<float>(std::cos((kTurn * wave.frequency.x * x) + wave.phase));
    }
    for (std::size_t row = 0; row < grid.rows; ++row) {
      const std::span<float> strip = std::span(heights).subspan((row * grid.columns) + first, width);
      for (std::size_t w = 0; w < waves.size(); ++w) {
        const float sine = north_sines[(row * waves.size()) + w];
        const float cosine = north_cosines[(row * waves.size()) + w];
        for (std::size_t i = 0; i < width; ++i) {
          strip[i] += (sines[(w * kStrip) + i] * cosine) + (cosines[(w * kStrip) + i] * sine);
        }
      }
    }
  }
}

/// Hills from 0 to 1, to whose slopes every wavelength adds as much.
std::vector<float> hills(const Terrain& grid, Random random, Span wavelengths, double period) {
  std::vector<Wave> waves;
  double direction = random.between(0, kTurn);
  for (int i = 0; i < kHillWaves; ++i) {
    const double length =
        wavelengths.from * std::pow(wavelengths.to / wavelengths.from, (i + random.uniform()) / kHillWaves);
    direction += (std::numbers::pi / std::numbers::phi) + random.between(-0.2, 0.2);  // Spreads them evenly.
    waves.push_back({.frequency = Vec2{std::cos(direction), std::sin(direction)} * (1 / length),
                     .amplitude = length,
                     .phase = random.between(0, kTurn)});
  }
  std::vector<float> shares(grid.heights.size());
  add_waves(grid, waves, period, shares);
  const auto [lowest, highest] = std::ranges::minmax(shares);
  for (float& share : shares) share = highest > lowest ? (share - lowest) / (highest - lowest) : 0;
  return shares;
}

double sea_level_of(const scenario::Terrain& given, Span height) {
  const bool spans_zero = height.from < 0 && height.to > 0;
  const double level = given.water_level.value_or(spans_zero ? 0 : std::lerp(height.from, height.to, 0.2));
  if (level > height.from && level < height.to) return level;
  throw InputError(given.source,
                   std::format("an island's water_level, {:g}, must lie within its height, [{:g}, {:g}]", level,
                               height.from, height.to),
                   "let height run from the sea bed to the summit, as in height = [-6, 30] with water_level = 0");
}

void raise_island(const scenario::Terrain& given, Terrain& terrain) {
  const Vec2 half = terrain.far_corner();
  const double across = 2 * std::min(half.x, half.y);
  const double usual_sea = given.water_level.value_or(0);
  const Span height = given.height.value_or(Span{.from = usual_sea - 6, .to = usual_sea + (across / 12)});
  const double sea = sea_level_of(given, height);
  const Span lengths = wavelengths_of(given, half * 2);
  const std::vector<float> relief = hills(terrain, Random(given.seed, Purpose::Hills), lengths, 0);
  const std::vector<float> crags =
      hills(terrain, Random(given.seed, Purpose::Crags), {lengths.from / 4, lengths.from}, 0);
  const std::vector<float> coast = hills(terrain, Random(given.seed, Purpose::Coast), {across / 6, across}, 0);
  for (std::size_t i = 0; i < terrain.heights.size(); ++i) {
    const std::size_t row = i / terrain.columns;
    const Vec2 out{(2.0 * (i % terrain.columns) / (terrain.columns - 1)) - 1, (2.0 * row / (terrain.rows - 1)) - 1};
    // From 1 in the middle to 0 at the shore. The land starts as a gentle beach, and the hills stand back from it.
    const double shore = std::lerp(0.58, 0.9, coast[i]);
    const double inland = 1 - (norm(out) / shore);
    const double upland = 0.1 + (relief[i] * relief[i] * (0.8 + (0.4 * crags[i])));
    const double land = (0.22 * inland) + (ease((inland - 0.08) / 0.5) * upland);
    const double offshore = (norm(out) - shore) / (1 - shore);
    terrain.heights[i] =
        static_cast<float>(inland > 0 ? land : -std::lerp(ease(offshore), std::min(offshore, 1.0), 0.3));
  }
  const double summit = std::max<double>(std::ranges::max(terrain.heights), 1e-6);
  for (float& z : terrain.heights)
    z = static_cast<float>(sea + (z * (z > 0 ? (height.to - sea) / summit : sea - height.from)));
  terrain.water_level = sea;
}

void raise_hills(const scenario::Terrain& given, Terrain& terrain) {
  const Span lengths = wavelengths_of(given, terrain.far_corner() * 2);
  const Span height = given.height.value_or(Span{.from = 0, .to = std::sqrt(lengths.from * lengths.to) / 10});
  terrain.heights = hills(terrain, Random(given.seed, Purpose::Hills), lengths, given.repeat_y);
  for (float& z : terrain.heights) z = static_cast<float>(std::lerp(height.from, height.to, z));
}

}  // namespace

Span wavelengths_of(const scenario::Terrain& given, Vec2 size) {
  const double usual = given.form == Landform::Island ? std::min(size.x, size.y) / 3 : kUsualWavelength;
  return given.wavelength.value_or(Span{.from = usual * 0.6, .to = usual / 0.6});
}

void raise_landform(const scenario::Terrain& given, Terrain& terrain) {
  if (given.form == Landform::Hills) raise_hills(given, terrain);
  if (given.form == Landform::Island) raise_island(given, terrain);
  if (given.form != Landform::Slope) return;
  for (std::size_t i = 0; i < terrain.heights.size(); ++i) {
    terrain.heights[i] =
        static_cast<float>(given.slope * (terrain.origin.x + (terrain.spacing.x * (i % terrain.columns))));
  }
}

void add_roughness(const scenario::Terrain& given, Terrain& terrain) {
  const double finest = std::min(kRoughBand.to, kFinestWave / std::max(terrain.spacing.x, terrain.spacing.y));
  const int count = static_cast<int>(std::ceil(kWavesInAnOctave * std::log2(finest / kRoughBand.from)));
  const auto edge = [&](int i) { return kRoughBand.from * std::pow(finest / kRoughBand.from, 1.0 * i / count); };
  Random random(given.seed, Purpose::Roughness);
  std::vector<Wave> waves;
  for (int i = 0; i < count; ++i) {
    // Each wave carries the power of a narrow band of G0 (n / n0)^-2, as met when driving east.
    const double power =
        given.roughness * kReferenceFrequency * kReferenceFrequency * ((1 / edge(i)) - (1 / edge(i + 1)));
    const double east = random.between(edge(i), edge(i + 1));
    // Ground with that spectrum in every direction has waves whose angles' sines are spread evenly.
    const double sine = random.between(-0.999, 0.999);
    const double north = std::clamp(east * sine / std::sqrt(1 - (sine * sine)), -finest, finest);
    waves.push_back({.frequency = {east, north}, .amplitude = std::sqrt(2 * power), .phase = random.between(0, kTurn)});
  }
  add_waves(terrain, waves, given.repeat_y, terrain.heights);
}

}  // namespace crossway::layout::ground
