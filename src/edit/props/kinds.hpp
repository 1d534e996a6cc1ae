#pragma once

// What differs between props, buildings, cars and the rest. Deleting, renaming and duplicating are alike for all.

#include "edit/props/entries.hpp"

namespace crossway::edit::props {

struct Kind {
  std::string_view section;
  void (*outline)(const Model&, const Entry&, Outline&) = nullptr;
  Sheet (*inspect)(const Model&, const Entry&) = nullptr;
  Ref (*add)(const Edit&) = nullptr;
  /// Changes only the entry's keys, which are then written. For "duplicate" they are the copy's.
  void (*change)(const Edit&, Entry&) = nullptr;
};

Kind prop_kind();
Kind obstacle_kind();
Kind building_kind();
Kind car_kind();
Kind scatter_kind();

/// To the scatters that have no line to click on.
std::vector<Link> scatter_links(const Model& model);

// There is one site plan at most, and it is in no list.

void outline_plan(const Model& model, Outline& outline);
Sheet inspect_plan(const Model& model);
std::optional<Ref> edit_plan(const Edit& edit);

}  // namespace crossway::edit::props
