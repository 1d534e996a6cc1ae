// A PBF file is a row of blobs, each after a header that gives its kind and size: see fileformat.proto.

#include <zlib.h>

#include <array>
#include <format>
#include <fstream>
#include <string>
#include <utility>

#include "import/gzip.hpp"
#include "import/osm/read/pbf_block.hpp"
#include "import/osm/read/wire.hpp"

namespace crossway::osm {
namespace {

using wire::Damaged;
using wire::Fields;

// The format's own limits, in bytes.
constexpr std::uint64_t kLargestHeader = 1U << 16U;
constexpr std::uint64_t kLargestBlob = 1U << 25U;

constexpr std::array<std::string_view, 4> kFeatures{"OsmSchema-V0.6", "DenseNodes", "HistoricalInformation",
                                                    "LocationsOnWays"};
constexpr std::array<std::pair<std::uint64_t, std::string_view>, 4> kOtherCompressions{
    {{4, "LZMA"}, {5, "bzip2"}, {6, "LZ4"}, {7, "Zstandard"}}};
constexpr std::string_view kConvert = "convert it with `osmium cat FILE -o plain.osm.pbf`";

class PbfFile {
 public:
  PbfFile(const std::string& file, const Sink& sink) : source_{file}, stream_(file, std::ios::binary), sink_(&sink) {}

  void read() {
    std::uint64_t start = 0;
    try {
      for (; stream_.peek() != std::ifstream::traits_type::eof(); start = position_) read_blob(start == 0);
    } catch (const Damaged& damage) {
      throw InputError(source_,
                       std::format("the PBF file is damaged in the block at byte {}: {}", start, damage.what()),
                       "download or copy it again");
    }
  }

 private:
  std::string take(std::uint64_t size, std::uint64_t most) {
    if (size > most) throw Damaged("it is larger than the format allows");
    std::string bytes(size, '\0');
    stream_.read(bytes.data(), static_cast<std::streamsize>(size));
    position_ += static_cast<std::uint64_t>(stream_.gcount());
    if (!stream_) {
      throw InputError(source_, std::format("the PBF file is cut short: it ends within a block, at byte {}", position_),
                       "download or copy the whole file again");
    }
    return bytes;
  }

  void read_blob(bool is_first) {
    std::uint64_t size = 0;
    for (const char byte : take(4, 4)) size = (size << 8U) | static_cast<std::uint8_t>(byte);
    const std::string header = take(size, kLargestHeader);
    std::string_view kind;
    for (Fields field(header); field.next();) {
      if (field.is(1)) kind = field.bytes();
      if (field.is(3)) size = field.number();
    }
    if (is_first && kind != "OSMHeader") throw Damaged("it does not start with an OpenStreetMap header");
    const std::string blob = take(size, kLargestBlob);
    if (kind == "OSMHeader") read_header(unpacked(blob));
    if (kind == "OSMData") read_pbf_block(unpacked(blob), *sink_);
  }

  [[nodiscard]] std::string unpacked(std::string_view blob) {
    std::string_view packed;
    uLongf size = 0;
    for (Fields field(blob); field.next();) {
      if (field.is(1)) return std::string(field.bytes());
      if (field.is(2)) size = field.number();
      if (field.is(3)) packed = field.bytes();
      for (const auto& [number, name] : kOtherCompressions) {
        if (!field.is(number)) continue;
        throw InputError(source_, std::format("the PBF file is compressed with {}, and only zlib is read", name),
                         kConvert);
      }
    }
    if (size > kLargestBlob) throw Damaged("it is larger than the format allows");
    unpacked_ += size;
    check_expansion(position_, unpacked_, source_.file);
    std::string bytes(size, '\0');
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                  reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    if (status != Z_OK || size != bytes.size()) throw Damaged("it cannot be unpacked");
    return bytes;
  }

  void read_header(std::string_view header) const {
    for (Fields field(header); field.next();) {
      if (field.is(1)) read_bounds(field.bytes());
      if (!field.is(4) || std::ranges::contains(kFeatures, field.bytes())) continue;
      throw InputError(
          source_, std::format("the PBF file needs the feature \"{}\", which is not read", field.bytes().substr(0, 60)),
          kConvert);
    }
  }

  void read_bounds(std::string_view box) const {
    Spot low;
    Spot high;
    for (Fields field(box); field.next();) {
      const std::int64_t value = wire::unzigzag(field.number()) / 100;
      if (field.is(1)) low.longitude = value;
      if (field.is(2)) high.longitude = value;
      if (field.is(3)) high.latitude = value;
      if (field.is(4)) low.latitude = value;
    }
    sink_->take_bounds(low, high);
  }

  Source source_;
  std::ifstream stream_;
  const Sink* sink_;
  std::uint64_t position_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace

void stream_pbf(const Options& options, const Sink& sink) { PbfFile(options.file, sink).read(); }

}  // namespace crossway::osm
