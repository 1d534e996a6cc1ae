#include "world/snapshot.hpp"

#include <algorithm>
#include <format>

#include "world/snapshot/fingerprint.hpp"
#include "world/snapshot/reader.hpp"
#include "world/snapshot/writer.hpp"

namespace crossway {
namespace {

using Json = nlohmann::json;
using snapshot::Misfit;

constexpr int kFormat = 1;
constexpr std::string_view kChecksumKey = R"(,"checksum":)";
constexpr std::string_view kSaveAgain = "save it again with `crossway run --save`";

std::string hex(std::uint64_t bits) { return std::format("{:016x}", bits); }

/// The last member of the document, which covers every byte before it.
std::string seal(std::string_view text) {
  return std::format("{}\"{}\"}}", kChecksumKey, hex(snapshot::hash_of(text)));
}

bool is_sealed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("\r\n") + 1);
  const std::size_t at = text.rfind(kChecksumKey);
  return at != std::string_view::npos && text.substr(at) == seal(text.substr(0, at));
}

Json open(std::string_view text, const Source& source) {
  Json document = Json::parse(text, nullptr, false);
  if (!document.contains("crossway") || document.at("crossway") != "snapshot") {
    throw InputError(source, "this is not a snapshot, or it is cut short",
                     "name a whole file that `crossway run --save` wrote");
  }
  const auto format = document.at("format").get<std::int64_t>();
  if (format > kFormat) {
    throw InputError(source, std::format("this snapshot has format {}, and this Crossway reads {}", format, kFormat),
                     "open it with a newer Crossway");
  }
  if (!is_sealed(text)) throw InputError(source, "this snapshot was edited or damaged after it was saved", kSaveAgain);
  return document;
}

void check_origin(const Json& document, const WorldState& like, const Source& source) {
  const Json& site = document.at("site");
  if (site.at("fingerprint") != hex(snapshot::site_fingerprint(*like.site))) {
    throw InputError(
        source,
        std::format("this snapshot is of another site, '{}': its roads, signals, vehicles or demand differ",
                    site.at("name").get<std::string>()),
        "give the scenario and the --set options that it was saved with");
  }
  if (site.at("clearance") != hex(snapshot::clearance_fingerprint(*like.site))) {
    throw InputError(source, "this snapshot is from a version of Crossway with other conflict zones", kSaveAgain);
  }
  const auto require = [&]<class Value>(const char* setting, Value ours) {
    const auto saved = document.at(setting).get<Value>();
    if (saved == ours) return;
    throw InputError(source, std::format("this snapshot has {} {}, and this run has {}", setting, saved, ours),
                     std::format("add --{} {}", setting, saved));
  };
  require("step", like.settings.step);
  require("seed", like.settings.seed);
}

void rebuild_tracks(traffic::Traffic& traffic) {
  for (const TrackId track : traffic.tracks.ids()) {
    for (const traffic::Slot& slot : traffic.tracks[track].slots) {
      if (!traffic.alive(slot.vehicle)) throw Misfit("a track holds an unknown vehicle");
    }
    traffic.note_occupancy(track);
  }
}

void rebuild_vehicle(traffic::Traffic& traffic, traffic::Vehicle& vehicle) {
  const bool placed =
      vehicle.at < vehicle.legs.size() && vehicle.leg().track &&
      std::ranges::contains(traffic.tracks[vehicle.leg().track].slots, vehicle.self, &traffic::Slot::vehicle);
  if (!placed || !vehicle.type) throw Misfit("a vehicle has no type or no place");
  vehicle.size = traffic.site->clearance.size_of[vehicle.type];
}

/// Works out again what a snapshot leaves out.
void rebuild(WorldState& state) {
  rebuild_tracks(state.traffic);
  for (const traffic::Ref ref : state.traffic.roll_call()) rebuild_vehicle(state.traffic, state.traffic[ref]);
  for (const SignalId id : state.site->signals.ids()) {
    if (!state.signals.controllers()[id].fits(state.site->signals[id])) throw Misfit("a signal is in an unknown stage");
  }
}

InputError unreadable(const Source& source, const std::exception& error) {
  return {source, std::format("this version of Crossway cannot read this snapshot: {}", error.what()), kSaveAgain};
}

}  // namespace

std::string write_snapshot(const WorldState& state) {
  const Site& site = *state.site;
  Json document{{"crossway", "snapshot"},
                {"format", kFormat},
                {"seed", state.settings.seed},
                {"step", state.settings.step},
                {"site",
                 {{"name", site.name},
                  {"fingerprint", hex(snapshot::site_fingerprint(site))},
                  {"clearance", hex(snapshot::clearance_fingerprint(site))}}}};
  document["world"] = snapshot::Writer(site).write(state);
  // A title that comes from a file's name need not be UTF-8.
  std::string text = document.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.pop_back();
  text += seal(text) + "\n";
  return text;
}

std::unique_ptr<WorldState> read_snapshot(const WorldState& like, std::string_view snapshot, const std::string& file) {
  const Source source{.file = file};
  try {
    const Json document = open(snapshot, source);
    check_origin(document, like, source);
    auto state = std::make_unique<WorldState>(like.site, like.settings);
    snapshot::Reader(*like.site).read(document.at("world"), *state);
    rebuild(*state);
    return state;
  } catch (const Json::exception& error) {
    throw unreadable(source, error);
  } catch (const Misfit& error) {
    throw unreadable(source, error);
  }
}

}  // namespace crossway
