#include "import/osm/read/record.hpp"

#include <array>
#include <cmath>
#include <format>
#include <memory>
#include <string>

#include "core/text.hpp"
#include "import/gzip.hpp"
#include "import/xml/element.hpp"

namespace crossway::osm {
namespace {

using namespace std::string_view_literals;

constexpr auto kIdleKeys = std::to_array<std::string_view>(
    {"name:",       "alt_name",      "old_name", "official_name", "source",     "tiger:",   "gnis:",    "note",
     "fixme",       "FIXME",         "wiki",     "created_by",    "check_date", "contact:", "website",  "phone",
     "description", "opening_hours", "brand",    "operator",      "payment:",   "survey",   "mapillary"});

constexpr std::size_t kMostTags = 5000;

constexpr std::string_view kDownloadAgain = "download the map again; if the server refuses, ask for a smaller area";

/// Refuses what servers and browsers save in place of a map.
void check_is_xml(std::string_view start, const Source& source) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return;  // UTF-16.
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  start = trimmed(start);
  if (start.empty()) throw InputError(source, "the file is empty", kDownloadAgain);
  if (start.starts_with("BZh") || start.starts_with("PK\3\4")) {
    throw InputError(source, "this is a bzip2 or zip archive, and not a map", "unpack it first");
  }
  if (start.starts_with('{')) {
    throw InputError(source, "this is JSON, and not OpenStreetMap XML", "ask Overpass for [out:xml]");
  }
  const std::string lower = in_lower_case(start);
  if (!lower.contains("<osm") && (lower.contains("<html") || lower.contains("<!doctype html"))) {
    throw InputError(source, "this is an HTML page, probably a server's error message, and not a map", kDownloadAgain);
  }
  if (start.starts_with('<')) return;
  const std::string_view line = start.substr(0, std::min<std::size_t>(start.find_first_of("\r\n"), 160));
  const bool is_text = std::ranges::all_of(line, [](char letter) { return letter >= ' ' && letter <= '~'; });
  throw InputError(source,
                   is_text ? std::format("this is not an OpenStreetMap file: it reads \"{}\"", line)
                           : "this is not an OpenStreetMap file, in XML or PBF",
                   kDownloadAgain);
}

}  // namespace

Spot Spot::of(ground::Place place) {
  return {std::llround(place.latitude * kInDegree), std::llround(place.longitude * kInDegree)};
}

Id Spot::made_up_id() const {
  constexpr std::int64_t kHalfTurn = 1'800'000'000;
  return -(((latitude + (kHalfTurn / 2) + 1) * ((2 * kHalfTurn) + 1)) + longitude + kHalfTurn);
}

void Record::add_tag(std::string_view key, std::string_view value) {
  const auto starts_key = [&](std::string_view idle) { return key.starts_with(idle); };
  if (value.empty() || (std::ranges::any_of(kIdleKeys, starts_key) && key != "source:maxspeed")) return;
  // OpenStreetMap itself allows 255 letters. A PBF file could use one long text a million times.
  if (tags.pairs.size() < kMostTags)
    tags.pairs.emplace_back(key.substr(0, kLongestText), value.substr(0, kLongestText));
}

void stream_map(const Options& options, const Sink& sink) {
  std::string start(1024, '\0');
  start.resize(GzipStream(options.file, options.source).read(start));
  // A PBF file starts with the length of a short header, in four bytes.
  if (!start.empty() && "\0\0"sv.starts_with(start.substr(0, 2))) {
    stream_pbf(options, sink);
    return;
  }
  check_is_xml(start, {.file = options.file});
  stream_xml(options, sink);
}

}  // namespace crossway::osm
