// PNG and TIFF, through GDAL.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>

#include "import/ground/georeference.hpp"
#include "import/xml/element.hpp"
#include "scenario/names.hpp"

namespace crossway::ground {
namespace {

constexpr double kFoot = 0.3048;
/// Files mark voids with values such as -32768 and -3e38, and do not always say so.
constexpr double kGreatestHeight = 20000;
/// A picture whose channels differ by more than this share, on average, is not grey.
constexpr double kMostTint = 0.1;

using Channels = std::array<std::vector<float>, 3>;

class Picture {
 public:
  Picture(DataFile& file, Warnings& warnings) : file_(&file), warnings_(&warnings), bytes_(std::move(file.bytes)) {
    constexpr std::array<const char*, 3> kDrivers{"GTiff", "PNG", nullptr};
    constexpr std::array<const char*, 1> kNoSiblings{nullptr};
    dataset_.reset(CROSSWAY_GDAL(GDALOpenEx)(bytes_.name().c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY, kDrivers.data(),
                                             nullptr, kNoSiblings.data()));
    if (!dataset_ || CROSSWAY_GDAL(GDALGetRasterCount)(dataset()) == 0) {
      file.refuse("is damaged, or is not a kind of heightmap that Crossway reads",
                  "give a PNG, a GeoTIFF, a 16-bit .raw or an SRTM .hgt, or a .zip or .gz of one");
    }
  }

  [[nodiscard]] GDALDatasetH dataset() const { return dataset_.get(); }

  /// Zero if its samples are heights, and not shades.
  [[nodiscard]] double white(bool is_map) const {
    if (is_map && !is_coloured()) return 0;
    if (palette() != nullptr) return 255;
    const GDALDataType type = CROSSWAY_GDAL(GDALGetRasterDataType)(band(1));
    if (type != GDT_Byte && type != GDT_UInt16) return 0;
    const char* const bits = CROSSWAY_GDAL(GDALGetMetadataItem)(band(1), "NBITS", "IMAGE_STRUCTURE");
    return std::exp2(xml::to_number(bits != nullptr ? bits : "").value_or(type == GDT_Byte ? 8 : 16)) - 1;
  }

  [[nodiscard]] std::vector<float> shades(const scenario::Crop& part, double white) const {
    if (palette() == nullptr && !is_coloured()) return samples(1, part);
    Channels colour = palette() != nullptr ? through_palette(samples(1, part))
                                           : Channels{samples(1, part), samples(2, part), samples(3, part)};
    double tint = 0;
    for (std::size_t i = 0; i < colour[0].size(); ++i) {
      const auto [least, most] = std::minmax({colour[0][i], colour[1][i], colour[2][i]});
      tint += most - least;
      colour[0][i] = (colour[0][i] + colour[1][i] + colour[2][i]) / 3;
    }
    if (tint > kMostTint * white * colour[0].size()) {
      warnings_->push_back(scenario::describe_source(file_->named_at) + ": " +
                           file_->describe("is in colour, and only its brightness is used"));
    }
    return std::move(colour[0]);
  }

  [[nodiscard]] std::vector<float> metres(const scenario::Crop& part) const {
    int has_void = 0;
    const auto marker = static_cast<float>(CROSSWAY_GDAL(GDALGetRasterNoDataValue)(band(1), &has_void));
    const double scale = CROSSWAY_GDAL(GDALGetRasterScale)(band(1), nullptr);
    const double offset = CROSSWAY_GDAL(GDALGetRasterOffset)(band(1), nullptr);
    const std::string_view unit = CROSSWAY_GDAL(GDALGetRasterUnitType)(band(1));
    const bool in_feet = unit.contains("ft") || unit.contains("foot") || unit.contains("feet");
    std::vector<float> heights = samples(1, part);
    for (float& value : heights) {
      const double height = ((value * scale) + offset) * (in_feet ? kFoot : 1);
      const bool is_void = (has_void != 0 && value == marker) || std::abs(height) > kGreatestHeight;
      value = is_void ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(height);
    }
    return heights;
  }

 private:
  [[nodiscard]] GDALRasterBandH band(int number) const { return CROSSWAY_GDAL(GDALGetRasterBand)(dataset(), number); }
  [[nodiscard]] GDALColorTableH palette() const { return CROSSWAY_GDAL(GDALGetRasterColorTable)(band(1)); }
  [[nodiscard]] bool is_coloured() const {
    return CROSSWAY_GDAL(GDALGetRasterCount)(dataset()) >= 3 &&
           CROSSWAY_GDAL(GDALGetRasterColorInterpretation)(band(1)) == GCI_RedBand;
  }

  [[nodiscard]] std::vector<float> samples(int number, const scenario::Crop& part) const {
    std::vector<float> values(part.columns * part.rows);
    const int columns = static_cast<int>(part.columns);
    const int rows = static_cast<int>(part.rows);
    if (CROSSWAY_GDAL(GDALRasterIO)(band(number), GF_Read, static_cast<int>(part.column), static_cast<int>(part.row),
                                    columns, rows, values.data(), columns, rows, GDT_Float32, 0, 0) != CE_None) {
      file_->refuse("is damaged or cut short", "copy or export it again");
    }
    return values;
  }

  [[nodiscard]] Channels through_palette(const std::vector<float>& indices) const {
    auto* const entry_of = CROSSWAY_GDAL(GDALGetColorEntry);
    GDALColorTableH table = palette();
    Channels colour;
    for (const float index : indices) {
      const GDALColorEntry* const entry = entry_of(table, static_cast<int>(index));
      if (entry == nullptr) file_->refuse("uses a colour that its palette lacks", "save it again in shades of grey");
      colour[0].push_back(entry->c1);
      colour[1].push_back(entry->c2);
      colour[2].push_back(entry->c3);
    }
    return colour;
  }

  const DataFile* file_;
  Warnings* warnings_;
  MemoryFile bytes_;
  std::unique_ptr<void, decltype(&GDALClose)> dataset_{nullptr, CROSSWAY_GDAL(GDALClose)};
};

}  // namespace

Raster open_picture(DataFile& file, Warnings& warnings) {
  const auto picture = std::make_shared<const Picture>(file, warnings);
  Raster raster{.columns = static_cast<std::size_t>(CROSSWAY_GDAL(GDALGetRasterXSize)(picture->dataset())),
                .rows = static_cast<std::size_t>(CROSSWAY_GDAL(GDALGetRasterYSize)(picture->dataset()))};
  georeference(picture->dataset(), raster);
  raster.white = picture->white(static_cast<bool>(raster.spacing_at));
  raster.read = [picture, white = raster.white](const scenario::Crop& part) {
    return white > 0 ? picture->shades(part, white) : picture->metres(part);
  };
  return raster;
}

}  // namespace crossway::ground
