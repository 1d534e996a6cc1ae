#pragma once

#include <map>
#include <string>

#include "site/site.hpp"

namespace crossway::web {

/// Whether it has anything that a page leaves out: rigid-body cars, loose props or a game.
bool has_rigid_bodies(const Site& site);

/// The files of a live page, by their paths in its folder: all but those of `engine/`.
std::map<std::string, std::string> page_files(const Site& site, const RunSettings& settings);

}  // namespace crossway::web
