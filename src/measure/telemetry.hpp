#pragma once

#include <string>
#include <string_view>

#include "physics/poses.hpp"

namespace crossway {

/// The first line of the telemetry CSV. Its columns are the same for every site.
std::string telemetry_header();

/// Appends one rigid-body car's row of the telemetry CSV.
void append_telemetry_row(std::string& csv, double time, std::string_view id, const CarPose& pose, bool has_struts);

}  // namespace crossway
