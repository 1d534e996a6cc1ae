#include "import/sumo/departure.hpp"

#include <string>

namespace crossway::sumo {
namespace {

void read_depart_position(const xml::Element& vehicle, Departure& departure) {
  const std::string_view word = vehicle.text("departPos").value_or("base");
  if (word == "base" || word == "free" || word == "last" || word == "stop" || word == "splitFront") {
    departure.place = Departure::Place::Start;
  } else if (word == "random" || word == "random_free" || word == "random_location") {
    departure.place = Departure::Place::Random;
  } else if (const auto position = xml::to_number(word)) {
    departure.place = Departure::Place::Given;
    departure.position = *position;
  } else {
    vehicle.reject("departPos", "metres, or base, free, last, stop, random or random_free");
  }
}

void read_arrival(const xml::Element& vehicle, Departure& departure, Skipped& skipped) {
  const std::string_view word = vehicle.text("arrivalPos").value_or("max");
  departure.arrival_position = xml::to_number(word);
  if (word == "random" || word == "center") {
    skipped.add_simplified("arrivalPos " + std::string(word) + " as the end of the edge");
  } else if (word != "max" && !departure.arrival_position) {
    vehicle.reject("arrivalPos", "metres, or max, center or random");
  }
  for (const std::string_view attribute : {"arrivalLane", "arrivalSpeed"}) {
    if (vehicle.text(attribute).value_or("current") != "current") skipped.add(attribute);
  }
}

}  // namespace

void read_depart_lane(const xml::Element& element, std::string_view attribute, Departure& departure) {
  using enum Departure::LaneChoice;
  const auto word = element.text(attribute);
  if (!word) return;
  if (word == "first") {
    departure.lane_choice = Kerb;
  } else if (word == "best" || word == "best_prob") {
    departure.lane_choice = Best;
  } else if (word == "free" || word == "allowed") {
    departure.lane_choice = Free;
  } else if (word == "random") {
    departure.lane_choice = Random;
  } else if (xml::to_number(*word) >= 0) {
    departure.lane_choice = Given;
    departure.lane = element.integer(attribute).value_or(0);
  } else {
    element.reject(attribute, "a lane's index, or first, best, free, allowed or random");
  }
}

void read_depart_speed(const xml::Element& element, std::string_view attribute, Departure& departure) {
  using enum Departure::Pace;
  const auto word = element.text(attribute);
  if (!word) return;
  if (word == "max" || word == "desired" || word == "speedLimit" || word == "last" || word == "avg") {
    departure.pace = Fastest;
  } else if (word == "random") {
    departure.pace = Random;
  } else if (const double speed = xml::to_number(*word).value_or(-1); speed >= 0) {
    departure.pace = Given;
    departure.speed = speed;
  } else {
    element.reject(attribute, "metres a second, or max, desired, speedLimit, last, avg or random");
  }
}

Departure read_departure(const xml::Element& vehicle, const Departure& defaults, Skipped& skipped) {
  Departure departure = defaults;
  read_depart_lane(vehicle, "departLane", departure);
  read_depart_speed(vehicle, "departSpeed", departure);
  read_depart_position(vehicle, departure);
  read_arrival(vehicle, departure, skipped);
  return departure;
}

}  // namespace crossway::sumo
