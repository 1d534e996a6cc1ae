#include "world/snapshot.hpp"

#include <format>

#include "world/snapshot/document.hpp"
#include "world/snapshot/fingerprint.hpp"
#include "world/snapshot/fit.hpp"
#include "world/snapshot/lights.hpp"
#include "world/snapshot/migration.hpp"
#include "world/snapshot/reader.hpp"
#include "world/snapshot/references.hpp"
#include "world/snapshot/writer.hpp"

namespace crossway {
namespace {

using snapshot::Json;

/// One version always lays a scenario out in the same way, so any difference is the user's.
void check_site(const Json& document, const Site& site, const Source& source) {
  for (const snapshot::Part& part : snapshot::parts_of_site()) {
    if (document.at("site").at(part.key) == snapshot::hex(part.fingerprint(site))) continue;
    throw snapshot::another_site(document, source, std::format("it has other {}", part.words));
  }
}

void check_settings(const Json& document, const RunSettings& settings, const Source& source) {
  const auto require = [&]<class Value>(const char* setting, Value saved, Value ours) {
    if (saved == ours) return;
    throw InputError(source, std::format("this snapshot has {} {}, and this run has {}", setting, saved, ours),
                     std::format("add --{} {}", setting, saved));
  };
  require("step", document.at("step").get<double>(), settings.step);
  require("seed", snapshot::whole_in<std::uint64_t>(document.at("seed"), "seed"), settings.seed);
}

InputError unreadable(const Source& source, const std::exception& error) {
  return {source, std::format("this version of Crossway cannot read this snapshot: {}", error.what()),
          snapshot::kSaveAgain};
}

}  // namespace

std::string write_snapshot(const WorldState& state) {
  const Site& site = *state.site;
  Json document{{"crossway", "snapshot"},      {"format", snapshot::kFormat}, {"version", snapshot::version()},
                {"seed", state.settings.seed}, {"step", state.settings.step}, {"site", {{"name", site.name}}}};
  for (const snapshot::Part& part : snapshot::parts_of_site()) {
    document["site"][part.key] = snapshot::hex(part.fingerprint(site));
  }
  document["lights"] = snapshot::write_lights(state);
  document["world"] = snapshot::Writer(site).write(state);
  return snapshot::seal(document);
}

std::unique_ptr<WorldState> read_snapshot(const WorldState& like, std::string_view snapshot, const std::string& file) {
  const Source source{.file = file};
  try {
    Json document = snapshot::unseal(snapshot, source);
    const bool is_ours = document.at("format") == snapshot::kFormat && document.at("version") == snapshot::version();
    if (is_ours) {
      check_site(document, *like.site, source);
    } else {
      snapshot::upgrade(document, *like.site, source);
    }
    check_settings(document, like.settings, source);
    auto state = std::make_unique<WorldState>(like.site, like.settings);
    if (is_ours) {
      snapshot::Reader(*like.site).read(document.at("world"), *state);
      snapshot::check_references(*state);
      snapshot::rebuild(*state);
    } else {
      snapshot::migrate(document, *state, source);
    }
    return state;
  } catch (const Json::exception& error) {
    throw unreadable(source, error);
  } catch (const snapshot::Misfit& error) {
    throw unreadable(source, error);
  }
}

}  // namespace crossway
