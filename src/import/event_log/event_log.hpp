#pragma once

// A signal controller's high-resolution log, in the Indiana event codes.

#include "core/error.hpp"
#include "scenario/event_log.hpp"
#include "scenario/field.hpp"

namespace crossway::event_log {

/// The events of `file.node`, or of the file's only controller, with the detectors of `file.detectors`.
scenario::EventLog read(const scenario::FieldFile<scenario::EventLog>& file, Warnings& warnings);

}  // namespace crossway::event_log
