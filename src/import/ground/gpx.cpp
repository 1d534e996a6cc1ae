#include "import/ground/gpx.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "import/xml/reader.hpp"
#include "scenario/names.hpp"

namespace crossway::ground {
namespace {

using Line = std::vector<Place>;

struct Contents {
  std::vector<Line> tracks;
  std::vector<Line> routes;
  Line waypoints;
};

/// Without any prefix for a namespace.
std::string_view local_name(const xml::Element& element) {
  return element.name().substr(element.name().rfind(':') + 1);
}

void add_point(const xml::Element& element, Line& line) {
  const Place place{.latitude = element.require("lat", element.number("lat")),
                    .longitude = element.require("lon", element.number("lon"))};
  if (std::abs(place.latitude) > 90) element.reject("lat", "degrees from -90 to 90");
  if (std::abs(place.longitude) > 180) element.reject("lon", "degrees from -180 to 180");
  line.push_back(place);
}

/// Some receivers write zeros while they have no fix.
void drop_lost_fixes(Line& line) {
  const auto is_far = [](Place place) { return std::abs(place.latitude) + std::abs(place.longitude) > 1; };
  if (std::ranges::none_of(line, is_far)) return;
  std::erase_if(line, [](Place place) { return place.latitude == 0 && place.longitude == 0; });
}

Contents read_contents(const scenario::Course& course) {
  Contents contents;
  Line* line = nullptr;
  const auto open = [&](const xml::Element& element, int depth) {
    const std::string_view name = local_name(element);
    if (depth == 0) {
      if (name != "gpx") element.fail("is not the start of a GPX file", "export the track as GPX");
      return true;
    }
    if (depth > 1) {
      if (name == "trkpt" || name == "rtept") add_point(element, *line);
      return name == "trkseg";
    }
    if (name == "wpt") add_point(element, contents.waypoints);
    if (name != "trk" && name != "rte") return false;
    line = &(name == "trk" ? contents.tracks : contents.routes).emplace_back();
    return true;
  };
  xml::read(course.gpx, course.source, {.open = open});
  return contents;
}

}  // namespace

std::vector<Place> read_gpx(const scenario::Course& course, Warnings& warnings) {
  const Contents contents = read_contents(course);
  std::vector<Line> lines;
  for (std::vector<Line> kind : {contents.tracks, contents.routes, {contents.waypoints}}) {
    std::ranges::for_each(kind, drop_lost_fixes);
    std::erase_if(kind, [](const Line& line) { return line.size() < 2; });
    if (lines.empty()) lines = std::move(kind);
  }
  const std::string file = in_quotes(course.gpx);
  if (lines.empty())
    throw InputError(course.source, file + " has no track or route of two or more points", "export one that has");
  if (std::cmp_greater(course.track, lines.size())) {
    throw InputError(course.source, std::format("{} has no track {}", file, course.track),
                     std::format("choose from 1 to {}", lines.size()));
  }
  if (course.track == 0 && lines.size() > 1) {
    warnings.push_back(std::format("{}: {} has {} tracks, and the first is used. Choose another with track = 2",
                                   scenario::describe_source(course.source), file, lines.size()));
  }
  return lines[std::max(course.track, 1) - 1];
}

}  // namespace crossway::ground
