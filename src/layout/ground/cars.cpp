#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "layout/demand/flow_names.hpp"
#include "layout/ground/room.hpp"
#include "scenario/names.hpp"
#include "site/periods.hpp"

namespace crossway::layout::ground {
namespace {

constexpr double kGapOnACourse = 10;
constexpr double kGapAbreast = 2;
/// Kept free before and behind a car whose place is left to layout.
constexpr double kElbowRoom = 1;

bool finds_its_own_place(const scenario::Car& given) {
  return !given.course.empty() && !given.position && !given.start;
}

void put_on_course(Car& car, const scenario::Car& given, const Course& course, double along) {
  if (course.loop) along = std::fmod(along, course.path.length());
  car.position = course.path.at(along).xy();
  car.heading = given.heading.value_or(course.path.direction_at(along));
}

class Placer {
 public:
  explicit Placer(Work& work) : work_(&work), room_(work) {
    for (const scenario::Car& given : work.given->cars) {
      if (finds_its_own_place(given)) queues_[given.course].cars += given.count;
    }
  }

  /// `copy` counts among the cars of one entry.
  void place(Car& car, const scenario::Car& given, int copy) {
    if (finds_its_own_place(given)) {
      queue_up(car, given);
    } else if (given.start) {
      start_along(car, given, copy);
    } else {
      stand_abreast(car, given, copy);
    }
    const std::string what = "car " + in_quotes(car.name);
    work_->require_on_terrain(car.position, what, given.source);
    if (const std::string other = room_.in_the_way_of(car, 0); !other.empty()) {
      throw InputError(given.source, what + " starts inside " + other, "give it another position, start or spacing");
    }
    if (work_->is_under_water(car.position)) work_->warn(given.source, what + " starts in the water");
    room_.take(car);
  }

 private:
  struct Queue {
    int cars = 0;
    double next = 0;
  };

  [[nodiscard]] const CarModel& model_of(const Car& car) const { return work_->made.models[car.model]; }

  /// Cars are spread evenly round a loop, and stand in a line at the start of any other course.
  [[nodiscard]] double spacing_along(const Car& car, const scenario::Car& given, int cars) const {
    const Course& course = work_->made.courses[car.course];
    const double even = course.path.length() / cars;
    return given.spacing.value_or(course.loop ? even : std::min(even, model_of(car).length + kGapOnACourse));
  }

  void queue_up(Car& car, const scenario::Car& given) {
    const Course& course = work_->made.courses[car.course];
    Queue& queue = queues_[given.course];
    const double room = course.path.length() - (course.loop ? 0 : queue.next);
    for (int further = 0; further <= room; ++further) {
      put_on_course(car, given, course, queue.next + further);
      if (!room_.in_the_way_of(car, kElbowRoom).empty()) continue;
      queue.next += spacing_along(car, given, queue.cars) + (course.loop ? 0 : further);
      return;
    }
    throw InputError(given.source, "course " + in_quotes(course.name) + " has no room for car " + in_quotes(car.name),
                     "put fewer cars on it, or make it longer");
  }

  void start_along(Car& car, const scenario::Car& given, int copy) const {
    const Course& course = work_->made.courses[car.course];
    const double along = *given.start + (copy * spacing_along(car, given, given.count));
    if (!course.loop && along > course.path.length()) {
      throw InputError(given.source,
                       std::format("car {} starts {:g} m along course {}, which is {:.1f} m long", in_quotes(car.name),
                                   along, in_quotes(course.name), course.path.length()),
                       "give it a smaller start");
    }
    put_on_course(car, given, course, along);
  }

  void stand_abreast(Car& car, const scenario::Car& given, int copy) const {
    car.position = given.position.value_or(Vec2{});
    if (car.course) {
      const Path& path = work_->made.courses[car.course].path;
      car.heading = path.direction_at(path.project(car.position));
    }
    car.heading = given.heading.value_or(car.heading);
    car.position =
        car.position + (left_of(car.heading) * (copy * given.spacing.value_or(model_of(car).width + kGapAbreast)));
  }

  Work* work_;
  Room room_;
  std::map<std::string, Queue> queues_;
};

void name_cars(Work& work) {
  FlowNames names;
  for (const Flow& flow : work.site->flows) names.claim(flow.name, is_for_one(flow.periods));
  for (const WalkerGroup& group : work.site->walker_groups) names.claim(group.name, is_for_one(group.periods));
  for (const scenario::Car& given : work.given->cars) {
    // Several alike are named as a flow's vehicles are.
    const std::string name = names.claim(given.id, given.count == 1);
    if (name != given.id)
      work.warn(given.source, "car " + in_quotes(given.id) + " is called " + in_quotes(name) + " in outputs");
    for (int copy = 0; copy < given.count; ++copy) {
      const std::string suffix = given.count == 1 ? "" : "." + std::to_string(copy);
      work.car_ids.add(given.id + suffix);
      work.made.cars.add({.name = name + suffix,
                          .model = CarModelId(given.model),
                          .speed = given.speed,
                          .course = given.course.empty() ? CourseId() : work.course_named(given.course, given.source),
                          .speed_limit = given.speed_limit,
                          .controls = given.controls,
                          .levelling = given.levelling});
    }
  }
}

}  // namespace

void place_cars(Work& work) {
  for (const CarModel& model : work.given->models) work.made.models.add(model);
  name_cars(work);
  Placer placer(work);
  // Those that find their own place go last, and keep clear of the others.
  for (const bool last : {false, true}) {
    std::size_t index = 0;
    for (const scenario::Car& given : work.given->cars) {
      for (int copy = 0; copy < given.count; ++copy, ++index) {
        if (finds_its_own_place(given) == last) placer.place(work.made.cars[CarId(index)], given, copy);
      }
    }
  }
}

}  // namespace crossway::layout::ground
