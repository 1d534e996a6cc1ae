#include "crowd/cars.hpp"

#include <algorithm>

namespace crossway::crowd {
namespace {

/// Below this speed, a car is something to walk round.
constexpr float kCreeping = 0.4F;
/// The seconds of warning that a walker has, even at the end of a tick.
constexpr float kWarning = 2.3F;
/// In radians. A car that spins does not go round in circles.
constexpr float kMostTurnInPiece = 0.4F;
constexpr float kReaction = 1;
constexpr float kEasyBraking = 2.5F;

/// It is taken to keep its speed and its rate of turn.
void foresee(const Intruder& intruder, float speed, float step, Car& car) {
  const float seconds = (kWarning + step) / static_cast<float>(car.path.size());
  const Vec2 heading = unit(intruder.velocity);
  const auto half_length = static_cast<float>(intruder.box.reach(heading));
  const auto half_width = static_cast<float>(intruder.box.reach(left_of(heading)));
  const float turn = std::clamp(static_cast<float>(intruder.turn_rate) * seconds, -kMostTurnInPiece, kMostTurnInPiece);
  Point at = car.body.centre;
  Point direction = compact(heading);
  // Each piece after the first is a chord of the curve.
  float bend = 1.5F * turn;
  const auto drive = [&](float length) {
    const Block piece{at + (direction * (length / 2)), direction, half_length + (length / 2), half_width, Car::kMargin};
    at = at + (direction * length);
    direction = unit(direction - (right_of(direction) * bend), direction);
    bend = turn;
    car.range += length;
    return piece;
  };
  for (Block& piece : car.path) piece = drive(speed * seconds);
  const float to_stop = speed * (step + kReaction + (speed / (2 * kEasyBraking)));
  car.run_out = drive(std::max(0.0F, to_stop - (speed * (kWarning + step))));
  car.range += half_length + half_width;
}

}  // namespace

void see_cars(const Ground& ground, std::span<const Intruder> intruders, double step, std::vector<Car>& cars) {
  cars.clear();
  for (const Intruder& intruder : intruders) {
    const Box& box = intruder.box;
    const auto speed = static_cast<float>(norm(intruder.velocity));
    Car& car = cars.emplace_back();
    car.body = {ground.from_site(box.centre), compact(box.axis), static_cast<float>(box.half_length),
                static_cast<float>(box.half_width), Car::kMargin};
    car.z = static_cast<float>(intruder.ground);
    car.moves = speed > kCreeping;
    car.range = Car::kMargin;
    if (car.moves) {
      foresee(intruder, speed, static_cast<float>(step), car);
    } else {
      car.range += car.body.half_length + car.body.half_width;
    }
  }
}

const Car* car_entered(std::span<const Car> cars, const Walker& walker, Point to) {
  for (const Car& car : cars) {
    if (!car.may_be_near(to, walker.z, kRadius)) continue;
    const float clearance = car.body.edge_near(to).clearance;
    if (clearance >= 0) continue;
    // One who is under a car may have to go along its side to get out, and rounding must not stop that.
    const float before = car.body.edge_near(walker.at).clearance;
    if (clearance < before - (before < -Car::kMargin ? kGraze / 10 : 0)) return &car;
  }
  return nullptr;
}

bool steps_in_front(std::span<const Car> cars, const Walker& walker, Point to) {
  return std::ranges::any_of(cars, [&](const Car& car) {
    if (!car.moves || !car.may_be_near(to, walker.z, kRadius + Car::kBerth)) return false;
    const auto clearance_at = [&](Point point) {
      return std::min(car.path[0].edge_near(point).clearance, car.path[1].edge_near(point).clearance);
    };
    const float before = clearance_at(walker.at);
    return before >= 0 && clearance_at(to) < std::min(before, Car::kBerth / 2);
  });
}

bool is_in_way_of_cars(std::span<const Car> cars, Point point, float z) {
  const auto covers = [&](const Block& block) { return block.edge_near(point).clearance < Car::kBerth; };
  return std::ranges::any_of(cars, [&](const Car& car) {
    return car.may_be_near(point, z, kRadius + Car::kBerth) &&
           (covers(car.body) || (car.moves && std::ranges::any_of(car.path, covers)));
  });
}

bool is_car_coming(std::span<const Car> cars, const Way& crossing) {
  if (cars.empty()) return false;
  const Block road = road_of(crossing);
  const auto meets = [&](const Block& block) { return overlap_depth(box_of(block), box_of(road)) > 0; };
  return std::ranges::any_of(cars, [&](const Car& car) {
    return car.moves &&
           car.may_be_near(road.centre, crossing.height_at(crossing.length / 2), road.half_length + road.half_width) &&
           (meets(car.run_out) || std::ranges::any_of(car.path, meets));
  });
}

}  // namespace crossway::crowd
