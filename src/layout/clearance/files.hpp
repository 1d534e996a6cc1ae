#pragma once

// Works out the RiderFiles of site/rider_files.hpp.

#include "site/rider_files.hpp"

namespace crossway::layout {

/// A rider that is too large for a file, such as a cargo tricycle, fills its lane as a car does.
bool fits_a_file(const VehicleType& type);

/// The files of every track that is open to riders, without the passing places. None if no flow has riders.
std::shared_ptr<RiderFiles> lay_files(const Site& site);

/// Needs to know where each passage settles.
void find_passing_places(const Site& site, RiderFiles& files);

/// Every offset that a rider's middle line can have while its front axle covers `part` of a track.
Span offsets_over(const Site& site, const RiderFiles& files, TrackId track, Span part);

}  // namespace crossway::layout
