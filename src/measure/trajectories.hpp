#pragma once

#include <string>
#include <string_view>

#include "world/frame.hpp"

namespace crossway {

struct Physical;

constexpr std::string_view kTrajectoryHeader = "time,id,kind,x,y,z,heading,pitch,roll,speed,length,width\n";

/// Appends one body's row of the trajectory CSV.
void append_trajectory_row(std::string& csv, double time, std::string_view id, const Body& body,
                           const VehicleType& type);
void append_trajectory_row(std::string& csv, double time, std::string_view id, const Figure& walker);
void append_trajectory_row(std::string& csv, double time, const CarPose& pose, const Physical& physical);
/// `physical` is null for a site that has none.
void append_trajectory_row(std::string& csv, double time, const GuestPose& guest, const Physical* physical);

}  // namespace crossway
