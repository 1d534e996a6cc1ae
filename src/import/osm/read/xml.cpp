#include <charconv>
#include <cmath>
#include <format>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "import/osm/read/record.hpp"
#include "import/xml/reader.hpp"

namespace crossway::osm {
namespace {

using Type = Member::Type;
using xml::Element;

constexpr std::size_t kLongestRemark = 300;

std::optional<Type> type_called(std::string_view name) {
  if (name == "node") return Type::Node;
  if (name == "way") return Type::Way;
  return name == "relation" ? std::optional(Type::Relation) : std::nullopt;
}

Id id_of(const Element& element, std::string_view attribute) {
  const std::string_view text = element.required(attribute);
  Id id = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), id);
  if (error != std::errc{} || end != text.end()) element.reject(attribute, "a whole number");
  return id;
}

std::optional<Spot> spot_of(const Element& element, std::string_view north = "lat", std::string_view east = "lon") {
  const auto latitude = element.number(north);
  const auto longitude = element.number(east);
  if (!latitude || !longitude) return std::nullopt;
  if (std::abs(*latitude) > 90) element.reject(north, "degrees from -90 to 90");
  if (std::abs(*longitude) > 180) element.reject(east, "degrees from -180 to 180");
  return Spot::of({*latitude, *longitude});
}

class XmlMap {
 public:
  explicit XmlMap(const Sink& sink) : sink_(&sink) {}

  bool open(const Element& element, int depth) {
    if (depth == 0) {
      if (element.name() == "osm") return true;
      throw InputError(element.source(),
                       std::format("this is not a map: it starts with <{}>, not <osm>", element.name()),
                       "export the area from openstreetmap.org, Overpass or JOSM");
    }
    if (depth == 1) return open_object(element);
    if (element.name() == "nd") {
      add_point(element, depth == 2 ? record_ : drawn_member_);
    } else if (element.name() == "tag") {
      record_.add_tag(element.text("k").value_or(""), element.text("v").value_or(""));
    } else if (element.name() == "member" && depth == 2) {
      return add_member(element);
    }
    return false;
  }

  void close(std::string_view name) {
    if (name == "member") {
      if (!drawn_member_.nodes.empty()) sink_->take(std::exchange(drawn_member_, {}));
    } else if (name == "remark") {
      check_remark();
    } else if (type_called(name)) {
      sink_->take(std::exchange(record_, {}));
    }
  }

  void add_text(std::string_view text) {
    if (remark_at_ && remark_.size() < kLongestRemark) remark_ += text.substr(0, kLongestRemark);
  }

 private:
  bool open_object(const Element& element) {
    if (const auto type = type_called(element.name())) {
      record_ = {.type = *type,
                 .id = id_of(element, "id"),
                 .version = element.integer("version").value_or(0),
                 .is_deleted = element.text("action") == "delete" || element.text("visible") == "false",
                 .spot = spot_of(element)};
      return true;
    }
    if (element.name() == "remark") {
      remark_at_ = element.source();
      return true;
    }
    if (element.name() == "bounds") {
      const auto low = spot_of(element, "minlat", "minlon");
      const auto high = spot_of(element, "maxlat", "maxlon");
      if (low && high) sink_->take_bounds(*low, *high);
    }
    return false;
  }

  /// Overpass's `out geom` gives a way's points their places, and those of a relation's members no ids.
  void add_point(const Element& element, Record& way) {
    const std::optional<Spot> spot = spot_of(element);
    Id id = spot ? spot->made_up_id() : 0;
    if (element.has("ref")) id = id_of(element, "ref");
    if (spot) sink_->take({.id = id, .version = kInlineVersion, .spot = spot});
    way.nodes.push_back(id);
  }

  bool add_member(const Element& element) {
    const auto type = type_called(element.required("type"));
    if (!type) element.reject("type", "node, way or relation");
    const Id id = id_of(element, "ref");
    record_.members.push_back({*type, id, std::string(element.text("role").value_or(""))});
    drawn_member_ = {.type = Type::Way, .id = id, .version = kInlineVersion};
    return *type == Type::Way;
  }

  /// Overpass ends a well-formed file with a remark when it runs out of time or memory.
  void check_remark() {
    const Source source = std::exchange(remark_at_, std::nullopt).value_or(Source{});
    const std::string remark = std::exchange(remark_, {});
    if (!remark.contains("error")) return;
    throw InputError(source, std::format("the download is incomplete: the server says \"{}\"", trimmed(remark)),
                     "ask for a smaller area, or allow the query more time");
  }

  const Sink* sink_;
  Record record_;
  Record drawn_member_;
  std::optional<Source> remark_at_;
  std::string remark_;
};

}  // namespace

void stream_xml(const Options& options, const Sink& sink) {
  XmlMap map(sink);
  xml::read(options.file, options.source,
            {.open = [&](const Element& element, int depth) { return map.open(element, depth); },
             .close = [&](std::string_view name) { map.close(name); },
             .text = [&](std::string_view text) { map.add_text(text); }});
}

}  // namespace crossway::osm
