#pragma once

// The objects of a map file one by one, whatever its format.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "import/osm/map.hpp"
#include "import/osm/options.hpp"

namespace crossway::osm {

/// A place in units of 1e-7 degrees, as OpenStreetMap keeps it. So every format gives the same bits.
struct Spot {
  static constexpr double kInDegree = 1e7;
  std::int64_t latitude = 0;
  std::int64_t longitude = 0;

  static Spot of(ground::Place place);
  [[nodiscard]] ground::Place place() const {
    return {static_cast<double>(latitude) / kInDegree, static_cast<double>(longitude) / kInDegree};
  }
  /// For a point of a way that comes without one. No editor counts so far below zero.
  [[nodiscard]] Id made_up_id() const;
  constexpr bool operator==(const Spot&) const = default;
};

struct Extent {
  Spot low{std::numeric_limits<std::int32_t>::max(), std::numeric_limits<std::int32_t>::max()};
  Spot high{std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::min()};

  [[nodiscard]] bool is_empty() const { return low.latitude > high.latitude || low.longitude > high.longitude; }
  [[nodiscard]] bool holds(Spot spot) const { return !within({spot, spot}).is_empty(); }
  [[nodiscard]] Extent within(const Extent& other) const {
    return {{std::max(low.latitude, other.low.latitude), std::max(low.longitude, other.low.longitude)},
            {std::min(high.latitude, other.high.latitude), std::min(high.longitude, other.high.longitude)}};
  }
  [[nodiscard]] Extent grown(std::int64_t by) const {
    return {{low.latitude - by, low.longitude - by}, {high.latitude + by, high.longitude + by}};
  }
  void add(Spot spot) {
    low = {std::min(low.latitude, spot.latitude), std::min(low.longitude, spot.longitude)};
    high = {std::max(high.latitude, spot.latitude), std::max(high.longitude, spot.longitude)};
  }
};

/// Of an object that is only drawn within another. Any entry of its own comes before it.
constexpr int kInlineVersion = -1;

constexpr std::size_t kLongestText = 2048;

struct Record {
  Member::Type type = Member::Type::Node;
  Id id = 0;
  int version = 0;
  bool is_deleted = false;
  Tags tags;
  std::optional<Spot> spot;
  std::vector<Id> nodes;
  std::vector<Member> members;

  /// Leaves out those that say nothing of a site, such as sources and translations.
  void add_tag(std::string_view key, std::string_view value);
};

struct Sink {
  std::function<void(Record&& record)> take;
  std::function<void(Spot low, Spot high)> take_bounds;
};

/// Goes through the whole file once. Its format is told from its first bytes.
void stream_map(const Options& options, const Sink& sink);
void stream_xml(const Options& options, const Sink& sink);
void stream_pbf(const Options& options, const Sink& sink);

}  // namespace crossway::osm
