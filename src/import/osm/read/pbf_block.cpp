// The fields' numbers are those of OpenStreetMap's osmformat.proto.

#include "import/osm/read/pbf_block.hpp"

#include <cmath>
#include <string>
#include <utility>

#include "import/osm/read/wire.hpp"

namespace crossway::osm {
namespace {

using Type = Member::Type;
using wire::Damaged;
using wire::Fields;
using wire::Numbers;
using wire::summed;

void check_sizes(bool are_equal) {
  if (!are_equal) throw Damaged("lists that belong together differ in length");
}

/// Those that mean anything are shorter.
constexpr std::size_t kLongestRole = 15;

class Block {
 public:
  Block(std::string_view bytes, const Sink& sink) : sink_(&sink) {
    for (Fields field(bytes); field.next();) {
      if (field.is(1)) {
        for (Fields text(field.bytes()); text.next();) strings_.push_back(text.bytes());
      }
      if (field.is(2)) groups_.push_back(field.bytes());
      if (field.is(17)) granularity_ = static_cast<double>(field.integer());
      if (field.is(19)) offset_.latitude = static_cast<double>(field.integer());
      if (field.is(20)) offset_.longitude = static_cast<double>(field.integer());
    }
  }

  void read() const {
    for (const std::string_view group : groups_) {
      for (Fields field(group); field.next();) {
        if (field.is(1)) read_node(field.bytes());
        if (field.is(2)) read_dense_nodes(field.bytes());
        if (field.is(3)) read_way(field.bytes());
        if (field.is(4)) read_relation(field.bytes());
      }
    }
  }

 private:
  [[nodiscard]] std::string_view text(std::uint64_t index) const {
    if (index >= strings_.size()) throw Damaged("a text is missing from its table");
    return strings_[index];
  }

  /// Nothing for a place off the globe, which is how one that is unknown is written.
  [[nodiscard]] std::optional<Spot> spot(std::int64_t north, std::int64_t east) const {
    const double latitude = offset_.latitude + (granularity_ * static_cast<double>(north));
    const double longitude = offset_.longitude + (granularity_ * static_cast<double>(east));
    if (std::abs(latitude) > 90e9 || std::abs(longitude) > 180e9) return std::nullopt;
    return Spot{std::llround(latitude / 100), std::llround(longitude / 100)};
  }

  /// What nodes, ways and relations have in common.
  [[nodiscard]] Record begin(Type type, std::string_view bytes) const {
    Record record{.type = type};
    Numbers keys;
    Numbers values;
    for (Fields field(bytes); field.next();) {
      if (field.is(1)) record.id = type == Type::Node ? wire::unzigzag(field.number()) : field.integer();
      field.gather(2, keys);
      field.gather(3, values);
      if (!field.is(4)) continue;
      for (Fields info(field.bytes()); info.next();) {
        if (info.is(1)) record.version = std::max(0, static_cast<int>(info.integer()));
        if (info.is(6)) record.is_deleted = info.number() == 0;
      }
    }
    check_sizes(keys.size() == values.size());
    for (std::size_t i = 0; i < keys.size(); ++i) record.add_tag(text(keys[i]), text(values[i]));
    return record;
  }

  static Numbers column(std::string_view bytes, std::uint64_t number) {
    Numbers numbers;
    for (Fields field(bytes); field.next();) field.gather(number, numbers);
    return numbers;
  }

  void read_node(std::string_view bytes) const {
    Record record = begin(Type::Node, bytes);
    const auto north = summed(column(bytes, 8));
    const auto east = summed(column(bytes, 9));
    if (!north.empty() && !east.empty()) record.spot = spot(north.front(), east.front());
    sink_->take(std::move(record));
  }

  void read_dense_nodes(std::string_view bytes) const {
    const auto ids = summed(column(bytes, 1));
    const auto north = summed(column(bytes, 8));
    const auto east = summed(column(bytes, 9));
    check_sizes(north.size() == ids.size() && east.size() == ids.size());
    const Numbers tags = column(bytes, 10);
    std::string_view info;
    for (Fields field(bytes); field.next();) {
      if (field.is(5)) info = field.bytes();
    }
    const Numbers versions = column(info, 1);
    const Numbers visible = column(info, 6);
    std::size_t tag = 0;
    for (std::size_t i = 0; i < ids.size(); ++i, ++tag) {
      Record record{.id = ids[i],
                    .version = i < versions.size() ? std::max(0, static_cast<int>(versions[i])) : 0,
                    .is_deleted = i < visible.size() && visible[i] == 0,
                    .spot = spot(north[i], east[i])};
      // Each node's keys and values end with a zero.
      for (; tag + 1 < tags.size() && tags[tag] != 0; tag += 2) record.add_tag(text(tags[tag]), text(tags[tag + 1]));
      sink_->take(std::move(record));
    }
  }

  void read_way(std::string_view bytes) const {
    Record record = begin(Type::Way, bytes);
    record.nodes = summed(column(bytes, 8));
    // As `osmium add-locations-to-ways` writes them.
    const auto north = summed(column(bytes, 9));
    const auto east = summed(column(bytes, 10));
    check_sizes(north.size() == east.size() && north.size() <= record.nodes.size());
    for (std::size_t i = 0; i < north.size(); ++i) {
      sink_->take({.id = record.nodes[i], .version = kInlineVersion, .spot = spot(north[i], east[i])});
    }
    sink_->take(std::move(record));
  }

  void read_relation(std::string_view bytes) const {
    Record record = begin(Type::Relation, bytes);
    const Numbers roles = column(bytes, 8);
    const auto ids = summed(column(bytes, 9));
    const Numbers types = column(bytes, 10);
    check_sizes(roles.size() == ids.size() && types.size() == ids.size());
    record.members.reserve(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (types[i] > std::to_underlying(Type::Relation)) throw Damaged("a member is of no known type");
      record.members.push_back(
          {static_cast<Type>(types[i]), ids[i], std::string(text(roles[i]).substr(0, kLongestRole))});
    }
    sink_->take(std::move(record));
  }

  const Sink* sink_;
  std::vector<std::string_view> strings_;
  std::vector<std::string_view> groups_;
  // Both in 1e-9 degrees, which a double holds exactly.
  double granularity_ = 100;
  ground::Place offset_;
};

}  // namespace

void read_pbf_block(std::string_view bytes, const Sink& sink) { Block(bytes, sink).read(); }

}  // namespace crossway::osm
