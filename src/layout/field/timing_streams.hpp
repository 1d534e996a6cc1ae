#pragma once

#include <string>
#include <vector>

#include "core/map_sheet.hpp"
#include "layout/draft.hpp"
#include "scenario/timing_sheet.hpp"

namespace crossway::layout {

/// The movements from one link to another, and when a timing sheet lets them go.
struct Stream {
  std::string name;  ///< The plainest by which a phase can name just these.
  LinkId from;
  LinkId to;
  Turn turn = Turn::Straight;
  std::vector<TrackId> movements;
  scenario::TimingSheet::Movement control;
};

/// All of a junction's. One that the sheet gives no phase goes with its neighbours.
std::vector<Stream> streams_of(const Draft& draft, JunctionId junction, const scenario::TimingSheet& sheet,
                               std::vector<ImportNote>& notes);

}  // namespace crossway::layout
