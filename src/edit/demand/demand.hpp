#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edit/subject.hpp"

namespace crossway::edit::demand {

/// A list of links or options stops here. The rest are reached by picking a road.
constexpr std::size_t kMostListed = 16;

// directions.cpp: from a road that was picked to one of its directions.

/// Refuses a name that no direction of a road has.
LinkId link_named(const Site& site, const std::string& name);
/// Those that vehicles can use, forward first.
std::vector<LinkId> directions_of(const Model& model, const std::string& road);
/// Whether it comes in from the edge of the site, and whether it goes out to it.
bool is_entry(const Site& site, LinkId link);
bool is_exit(const Site& site, LinkId link);
/// As `to` names it: an arm's id means its way out.
std::string onward_name(const Model& model, LinkId link);

// flow_sheet.cpp and flows.cpp. A single vehicle is a flow with a departure time.

/// The roads that the entry of a flow starts on.
std::vector<std::string> starts_of(const Value& flow);
/// The entry's own value, or else that of the defaults.
const Value& value_in(const Document& document, const Ref& ref, std::string_view key);
Sheet flow_sheet(const Model& model, const Ref& ref);
std::optional<Ref> change_flow(const Edit& edit);

// mixes.cpp

Group vehicles_of(const Model& model, const Ref& flow);
/// Takes the fields "type" and "shares", and the op "name_mix".
std::optional<Ref> change_vehicles(const Edit& edit);
Sheet mix_sheet(const Model& model, const Ref& ref);
std::optional<Ref> change_mix(const Edit& edit);

// turning.cpp. The id of a ref is the name of a direction, whichever entry has its shares.

/// One for each of the directions on which drivers have a choice.
Group turning_links(const Model& model, const std::vector<LinkId>& links);
/// The directions of roads that lead into a junction.
std::vector<LinkId> approaches_to(const Model& model, const std::string& junction);
Sheet turning_sheet(const Model& model, const Ref& ref);
std::optional<Ref> change_turning(const Edit& edit);

}  // namespace crossway::edit::demand
