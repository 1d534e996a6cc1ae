#include "world/snapshot/migration.hpp"

#include <algorithm>
#include <format>

#include "traffic/files.hpp"
#include "traffic/reseat.hpp"
#include "world/snapshot/fingerprint.hpp"
#include "world/snapshot/fit.hpp"
#include "world/snapshot/format1.hpp"
#include "world/snapshot/lights.hpp"
#include "world/snapshot/reader.hpp"
#include "world/snapshot/references.hpp"

namespace crossway::snapshot {
namespace {

bool has_same(const Json& document, const Site& site, std::string_view key) {
  const Part& part = *std::ranges::find(parts_of_site(), key, &Part::key);
  return document.at("site").value(part.key, "") == hex(part.fingerprint(site));
}

/// The controller of a plan that has changed keeps only its clock, and none of the greens that commands set.
void forget_stages(Json& document) {
  if (!document.at("lights").empty()) document.at("world").erase("greens");
  for (const auto& light : document.at("lights").items()) {
    Json& controller = document.at("world").at("signals")[light.key()];
    if (controller.contains("clock")) controller = {{"clock", controller.at("clock")}};
  }
}

void read_world(const Json& document, WorldState& state, const Source& source) {
  try {
    Reader(*state.site, Reader::Age::OtherVersion).read(document.at("world"), state);
    check_references(state);
    check_fit(state);
    rebuild(state);
  } catch (const Misfit& misfit) {
    throw another_site(document, source, misfit.what());
  }
}

/// Riders who were saved without a file were in the middle of their lane, and steer to one from there.
void seat_riders(const Json& vehicles, traffic::Traffic& traffic) {
  if (vehicles.empty() || vehicles.front().contains("riding")) return;
  for (const traffic::Ref ref : traffic.roll_call()) start_from_line(traffic, traffic[ref]);
}

}  // namespace

void upgrade(Json& document, const Site& site, const Source& source) {
  if (document.at("format") == 1) upgrade_from_format_1(document, site, source);

  if (!has_same(document, site, "roads") && document.at("site").at("name") != site.name) {
    throw another_site(document, source, "its title and its roads differ");
  }
  if (has_same(document, site, "signals")) document.at("lights").clear();
  forget_stages(document);
}

void migrate(const Json& document, WorldState& state, const Source& source) {
  const Site& site = *state.site;
  Warnings& warnings = state.restore_warnings;
  read_world(document, state, source);
  resume_lights(document.at("lights"), state);

  const auto saved_by = document.at("version").get<std::string>();
  const bool walks_fit = state.crowd.totals().requested == 0 || has_same(document, site, "walks");
  if (!has_same(document, site, "roads") || !has_same(document, site, "demand") || !walks_fit) {
    warnings.push_back(
        std::format("{} is from Crossway {}. All that it holds fits this scenario, but the two cannot be compared in "
                    "full: make sure that it is the one that was saved",
                    source.file, saved_by));
  }
  if (const std::size_t unseated = traffic::reseat(state.traffic); unseated > 0) {
    warnings.push_back(
        std::format("{} is from Crossway {}. Vehicles that no longer fit where they were wait to enter again ({})",
                    source.file, saved_by, unseated));
  }
  seat_riders(document.at("world").at("vehicles"), state.traffic);
}

}  // namespace crossway::snapshot
