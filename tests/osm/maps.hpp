#pragma once

// Small maps, drawn in metres.

#include <unistd.h>

#include <filesystem>
#include <format>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/ground/place_at.hpp"
#include "import/osm/osm.hpp"

namespace crossway::osm::test {

using TagList = std::vector<std::pair<std::string, std::string>>;

struct SketchMember {
  std::string type;
  Id id = 0;
  std::string role;
};

/// A folder that lasts as long as this does.
class Folder {
 public:
  Folder() {
    static int count = 0;
    path_ = std::filesystem::temp_directory_path() / std::format("crossway-map-{}-{}", getpid(), ++count);
    std::filesystem::create_directories(path_);
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const {  // NOLINT(modernize-use-nodiscard)
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return (path_ / name).string();
  }

 private:
  std::filesystem::path path_;
};

class Sketch {
 public:
  /// Where (0, 0) lies. Traffic keeps right there. Places are rounded to about a centimetre, as on any map.
  ground::Place origin{48, 11};

  void node(Id id, double x, double y, const TagList& tags = {}) {
    const ground::Place place = ground::place_at(origin, {x, y});
    nodes_ += std::format("<node id='{}' lat='{:.7f}' lon='{:.7f}'>{}</node>\n", id, place.latitude, place.longitude,
                          written(tags));
  }

  void way(Id id, const std::vector<Id>& nodes, const TagList& tags = {}) {
    ways_ += std::format("<way id='{}'>", id);
    for (const Id node : nodes) ways_ += std::format("<nd ref='{}'/>", node);
    ways_ += written(tags) + "</way>\n";
  }

  void relation(Id id, const std::vector<SketchMember>& members, const TagList& tags = {}) {
    relations_ += std::format("<relation id='{}'>", id);
    for (const SketchMember& member : members) {
      relations_ += std::format("<member type='{}' ref='{}' role='{}'/>", member.type, member.id, member.role);
    }
    relations_ += written(tags) + "</relation>\n";
  }

  /// Makes the file state its bounds.
  void bounds(Vec2 low, Vec2 high) {
    const ground::Place from = ground::place_at(origin, low);
    const ground::Place to = ground::place_at(origin, high);
    bounds_ += std::format("<bounds minlat='{:.7f}' minlon='{:.7f}' maxlat='{:.7f}' maxlon='{:.7f}'/>\n", from.latitude,
                           from.longitude, to.latitude, to.longitude);
  }

  [[nodiscard]] std::string xml() const {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n" + bounds_ + nodes_ + ways_ + relations_ +
           "</osm>\n";
  }

  /// Its coordinates are those of the sketch, unless the options have another origin.
  [[nodiscard]] Map map(Options options = {}) const {
    const Folder folder;
    options.file = folder.write("sketch.osm", xml());
    if (!options.origin) options.origin = origin;
    return read_map(options);
  }

  [[nodiscard]] Scenario scenario(const Options& options = {}) const { return make_scenario(map(options), options); }

 private:
  static std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
      result += std::string_view("<&'").contains(letter) ? std::format("&#{};", int{letter}) : std::string(1, letter);
    }
    return result;
  }

  static std::string written(const TagList& tags) {
    std::string text;
    for (const auto& [key, value] : tags) text += std::format("<tag k='{}' v='{}'/>", escaped(key), escaped(value));
    return text;
  }

  std::string bounds_;
  std::string nodes_;
  std::string ways_;
  std::string relations_;
};

}  // namespace crossway::osm::test
