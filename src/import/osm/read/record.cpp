#include "import/osm/read/record.hpp"

#include <zlib.h>

#include <array>
#include <cmath>
#include <format>
#include <memory>
#include <string>

#include "import/assets/user_file.hpp"
#include "import/xml/element.hpp"

namespace crossway::osm {
namespace {

using namespace std::string_view_literals;

constexpr auto kIdleKeys = std::to_array<std::string_view>(
    {"name:",       "alt_name",      "old_name", "official_name", "source",     "tiger:",   "gnis:",    "note",
     "fixme",       "FIXME",         "wiki",     "created_by",    "check_date", "contact:", "website",  "phone",
     "description", "opening_hours", "brand",    "operator",      "payment:",   "survey",   "mapillary"});

constexpr std::string_view kDownloadAgain = "download the map again; if the server refuses, ask for a smaller area";

/// Nothing if the file cannot be read, which its reader then reports.
std::optional<std::string> first_bytes(const std::string& file) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> stream(gzopen(file.c_str(), "rb"), gzclose);
  if (!stream) return std::nullopt;
  std::string bytes(1024, '\0');
  const int size = gzread(stream.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
  int status = Z_OK;
  gzerror(stream.get(), &status);
  if (size < 0 || status != Z_OK) return std::nullopt;
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

/// Refuses what servers and browsers save in place of a map.
void check_is_xml(std::string_view start, const Source& source) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return;  // UTF-16.
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  start = xml::trimmed(start);
  if (start.empty()) throw InputError(source, "the file is empty", kDownloadAgain);
  if (start.starts_with("BZh") || start.starts_with("PK\3\4")) {
    throw InputError(source, "this is a bzip2 or zip archive, and not a map", "unpack it first");
  }
  if (start.starts_with('{')) {
    throw InputError(source, "this is JSON, and not OpenStreetMap XML", "ask Overpass for [out:xml]");
  }
  const std::string lower = assets::in_lower_case(std::string(start));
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
  tags.pairs.emplace_back(key, value);
}

void stream_map(const Options& options, const Sink& sink) {
  const std::optional<std::string> start = first_bytes(options.file);
  // A PBF file starts with the length of a short header, in four bytes.
  if (start && !start->empty() && "\0\0"sv.starts_with(start->substr(0, 2))) {
    stream_pbf(options, sink);
    return;
  }
  if (start) check_is_xml(*start, {.file = options.file});
  stream_xml(options, sink);
}

}  // namespace crossway::osm
