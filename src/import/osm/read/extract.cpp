#include "import/osm/read/extract.hpp"

#include <array>
#include <unordered_set>
#include <utility>

namespace crossway::osm {
namespace {

using Type = Member::Type;

constexpr std::size_t kHeaviestExtract = 1'000'000'000;

constexpr auto kKeysThatMatter = std::to_array<std::string_view>(
    {"highway", "building",         "building:part", "natural", "landuse",  "landcover", "leisure",
     "water",   "waterway",         "amenity",       "barrier", "man_made", "railway",   "area:highway",
     "place",   "public_transport", "tourism",       "shop",    "office",   "entrance",  "traffic_sign"});

bool relation_matters(const Tags& tags) {
  const std::string_view type = tags["type"];
  return type.starts_with("restriction") || type == "multipolygon" || type == "building" || tags.has("driving_side");
}

/// Overpass may give an object twice, once without its tags.
template <class Shape>
void put(std::unordered_map<Id, Entry<Shape>>& entries, Record& record, Shape shape) {
  const auto [place, is_new] = entries.try_emplace(record.id);
  Entry<Shape>& entry = place->second;
  if (!is_new && record.version < entry.version) {
    if (entry.shape == Shape{} && entry.version == 0 && !entry.tags.pairs.empty()) entry.shape = std::move(shape);
    return;
  }
  if (record.is_deleted) {
    entry = {.version = record.version};
    return;
  }
  const bool is_newer = record.version > entry.version && entry.version > 0;
  if (is_newer || !record.tags.pairs.empty()) entry.tags = std::move(record.tags);
  if (is_newer || shape != Shape{}) entry.shape = std::move(shape);
  entry.version = record.version;
}

class Extractor {
 public:
  explicit Extractor(const Options& options) : options_(&options) {
    if (options.bbox)
      near_ = Extent{Spot::of(options.bbox->south_west), Spot::of(options.bbox->north_east)}.grown(kMargin);
  }

  Extract read() && {
    bool is_sorted = true;
    Type latest = Type::Node;
    pass([&](const Record& record) {
      is_sorted = is_sorted && record.type >= latest;
      latest = record.type;
      return belongs(record);
    });
    if (near_) {
      if (!is_sorted) {
        for (const Type type : {Type::Way, Type::Relation}) {
          pass([&](const Record& record) { return record.type == type && belongs(record); });
        }
      }
      fetch(Type::Way, lacking_ways());
      fetch(Type::Node, lacking_nodes());
    }
    return std::move(extract_);
  }

 private:
  void pass(const std::function<bool(const Record&)>& wants) {
    const auto take = [&](Record&& record) {
      if (record.spot) extract_.all_nodes.add(*record.spot);
      if (wants(record)) keep(std::move(record));
    };
    const auto take_bounds = [&](Spot low, Spot high) {
      if (low.latitude >= high.latitude || low.longitude >= high.longitude) return;
      extract_.stated_bounds.add(low);
      extract_.stated_bounds.add(high);
    };
    stream_map(*options_, {take, take_bounds});
  }

  /// Roughly the memory that it takes.
  static std::size_t weight_of(const Record& record) {
    constexpr std::size_t kOfEntry = 100;
    std::size_t bytes = kOfEntry + (record.nodes.size() * sizeof(Id)) + (record.members.size() * sizeof(Member));
    for (const auto& tag : record.tags.pairs) bytes += sizeof tag + tag.first.size() + tag.second.size();
    return bytes;
  }

  void keep(Record record) {
    weight_ += weight_of(record);
    if (weight_ > kHeaviestExtract) {
      throw InputError({options_->file}, "the map holds over 1 GB of nodes, ways and tags, or about 7 million objects",
                       "cut a smaller part out with --bbox west,south,east,north");
    }
    if (record.type == Type::Node) {
      put(extract_.nodes, record, record.spot);
    } else if (record.type == Type::Way) {
      put(extract_.ways, record, std::move(record.nodes));
    } else if (auto& entry = extract_.relations[record.id]; record.version >= entry.version) {
      entry = {.version = record.version};
      if (record.is_deleted || !relation_matters(record.tags)) return;
      entry.tags = std::move(record.tags);
      entry.shape = std::move(record.members);
    }
  }

  /// Another version of one that is kept always does, as it may move or delete that.
  [[nodiscard]] bool belongs(const Record& record) const {
    if (record.type == Type::Node) {
      return !near_ || (record.spot && near_->holds(*record.spot)) || extract_.nodes.contains(record.id);
    }
    if (record.type == Type::Way) {
      return !near_ || extract_.ways.contains(record.id) ||
             std::ranges::any_of(record.nodes, [&](Id node) { return extract_.nodes.contains(node); });
    }
    if (!relation_matters(record.tags)) {
      return extract_.relations.contains(record.id) && (record.version > 0 || record.is_deleted);
    }
    return !near_ || std::ranges::any_of(record.members, [&](const Member& member) {
      return member.type == Type::Way && extract_.ways.contains(member.id);
    });
  }

  /// An outline needs all its parts, however far they reach.
  [[nodiscard]] std::unordered_set<Id> lacking_ways() const {
    std::unordered_set<Id> ids;
    for (const auto& [id, relation] : extract_.relations) {
      if (relation.tags["type"] != "multipolygon") continue;
      for (const Member& member : relation.shape) {
        if (member.type == Type::Way && !extract_.ways.contains(member.id)) ids.insert(member.id);
      }
    }
    return ids;
  }

  [[nodiscard]] std::unordered_set<Id> lacking_nodes() const {
    std::unordered_set<Id> ids;
    for (const auto& [id, way] : extract_.ways) {
      for (const Id node : way.shape) {
        if (!extract_.nodes.contains(node)) ids.insert(node);
      }
    }
    return ids;
  }

  void fetch(Type type, const std::unordered_set<Id>& ids) {
    if (!ids.empty()) pass([&](const Record& record) { return record.type == type && ids.contains(record.id); });
  }

  const Options* options_;
  std::optional<Extent> near_;
  Extract extract_;
  std::size_t weight_ = 0;
};

/// Makes each point that came without an id the node that is known at its place, so that outlines join.
void identify_points(Extract& extract) {
  std::unordered_map<Id, Id> known;
  for (const auto& [id, node] : extract.nodes) {
    if (node.shape && node.shape->made_up_id() == id) known.emplace(id, id);
  }
  if (known.empty()) return;
  for (const auto& [id, node] : extract.nodes) {
    const auto found = node.shape ? known.find(node.shape->made_up_id()) : known.end();
    if (found != known.end()) found->second = std::max(found->second, id);
  }
  for (auto& [id, way] : extract.ways) {
    for (Id& node : way.shape) {
      if (const auto found = known.find(node); found != known.end()) node = found->second;
    }
  }
}

}  // namespace

bool matters(const Tags& tags) {
  return std::ranges::any_of(tags.pairs,
                             [](const auto& tag) { return std::ranges::contains(kKeysThatMatter, tag.first); });
}

Extract read_extract(const Options& options) {
  Extract extract = Extractor(options).read();
  identify_points(extract);
  return extract;
}

}  // namespace crossway::osm
