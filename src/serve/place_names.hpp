#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "site/site.hpp"

// What people call a site's places. Each gives back the id of one that has no name.

namespace crossway::serve {

std::string junction_label(const Site& site, const std::string& id);
/// A road that goes on under another id is listed once.
std::vector<std::string> route_labels(const Site& site, std::span<const std::string> ids);
/// Of a signal group or a phase, whose name is made of ids. Each approach gets an arrow for the way that it leads.
std::string group_label(const Site& site, std::string_view name);

}  // namespace crossway::serve
