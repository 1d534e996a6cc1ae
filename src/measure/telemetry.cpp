#include "measure/telemetry.hpp"

#include <array>
#include <cmath>

#include "measure/cells.hpp"

namespace crossway {
namespace {

using cells::append_cell;
using cells::kPartsOfMetre;
using cells::kPartsOfRadian;
using cells::kPartsOfSecond;

constexpr std::uint64_t kTenths = 10;
constexpr std::uint64_t kPartsOfShare = 10'000;

// The middle axle comes last, so that the rear wheels of every car are in the same columns.
constexpr std::array<std::string_view, 6> kWheelNames{"fl", "fr", "rl", "rr", "ml", "mr"};
constexpr std::array<std::string_view, 7> kWheelColumns{"spin", "steer", "travel",    "strut",
                                                        "load", "slip",  "slip_angle"};

void append_wheel(std::string& csv, const WheelPose& wheel, bool has_strut) {
  append_cell<kPartsOfShare>(csv, wheel.spin);
  append_cell<kPartsOfRadian>(csv, wheel.steer);
  append_cell<kPartsOfMetre>(csv, wheel.travel);
  if (has_strut) {
    append_cell<kPartsOfSecond>(csv, wheel.strut);  // Finely, as its rate is read from differences.
  } else {
    csv.push_back(',');
  }
  append_cell<kTenths>(csv, wheel.load);
  append_cell<kPartsOfShare>(csv, wheel.slip);
  append_cell<kPartsOfRadian>(csv, std::atan(wheel.slip_angle));
}

}  // namespace

std::string telemetry_header() {
  std::string header =
      "time,id,x,y,z,heading,pitch,roll,speed,rpm,gear,steer,throttle,brake,handbrake,autopilot,levelling";
  for (const std::string_view wheel : kWheelNames) {
    for (const std::string_view column : kWheelColumns) header.append(",").append(wheel).append("_").append(column);
  }
  return header + '\n';
}

void append_telemetry_row(std::string& csv, double time, std::string_view id, const CarPose& pose, bool has_struts) {
  const auto [heading, pitch, roll] = attitude_of(pose.rotation);
  const CarControls& controls = pose.controls;
  append_cell<kPartsOfSecond>(csv, time);
  csv.append(id).push_back(',');
  for (const double metres : {pose.position.x, pose.position.y, pose.position.z})
    append_cell<kPartsOfMetre>(csv, metres);
  for (const double angle : {heading, pitch, roll}) append_cell<kPartsOfRadian>(csv, angle);
  append_cell<kPartsOfMetre>(csv, pose.speed);
  append_cell<1>(csv, pose.rpm);
  append_cell<1>(csv, pose.gear);
  for (const double share : {controls.steer, controls.throttle, controls.brake}) append_cell<kPartsOfShare>(csv, share);
  for (const bool on : {controls.handbrake, pose.autopilot, pose.levelling}) csv.append(on ? "1," : "0,");

  const auto append_axle = [&](std::size_t left) {
    append_wheel(csv, pose.wheels.at(left), has_struts);
    append_wheel(csv, pose.wheels.at(left + 1), has_struts);
  };
  append_axle(0);
  append_axle(pose.wheels.size() - 2);
  if (pose.wheels.size() == kWheelNames.size()) {
    append_axle(2);
  } else {
    csv.append(2 * kWheelColumns.size(), ',');
  }
  csv.back() = '\n';
}

}  // namespace crossway
