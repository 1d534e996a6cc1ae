#include "import/sumo/types.hpp"

#include <algorithm>
#include <format>

#include <array>
#include <utility>
#include "import/sumo/classes.hpp"

namespace crossway::sumo {
namespace {

constexpr std::size_t kMostMembers = 100'000;

void check_limits(const xml::Element& element) {
  constexpr auto kLimits = std::to_array<std::pair<std::string_view, double>>(
      {{"length", 100}, {"width", 10}, {"height", 20}, {"minGap", 100}, {"accel", 100}, {"decel", 100}, {"tau", 100}});
  for (const auto& [attribute, most] : kLimits) {
    if (element.number(attribute) > most) element.reject(attribute, std::format("at most {:g}", most));
  }
}

/// A cut-off is widened to hold a mean that lies outside it.
void set_mean(Spread& spread, double mean) {
  spread.mean = mean;
  spread.low = std::min(spread.low, mean);
  spread.high = std::max(spread.high, mean);
}

void read_speed_factor(const xml::Element& element, Spread& spread) {
  if (const auto text = element.text("speedFactor")) {
    std::vector<double> numbers = arguments_of(text->starts_with("normc") ? "normc" : "norm", *text);
    if (const auto plain = xml::to_number(*text)) numbers = {*plain, spread.deviation};
    const bool is_cut = numbers.size() == 4 && numbers[2] <= numbers[0] && numbers[0] <= numbers[3];
    if ((numbers.size() != 2 && !is_cut) || numbers[0] <= 0 || numbers[1] < 0) {
      element.reject("speedFactor", "a number above zero, norm(mean,dev) or normc(mean,dev,min,max)");
    }
    spread.deviation = numbers[1];
    if (is_cut) {
      spread.low = numbers[2] > 0 ? numbers[2] : spread.low;
      spread.high = numbers[3];
    }
    set_mean(spread, numbers[0]);
  }
  spread.deviation = element.non_negative("speedDev").value_or(spread.deviation);
}

/// Old files have these on a <carFollowing-...> element inside the type.
void read_following(const xml::Element& element, VehicleType& type) {
  type.acceleration = element.positive("accel").value_or(type.acceleration);
  type.braking = element.positive("decel").value_or(type.braking);
  type.headway = element.positive("tau").value_or(type.headway);
}

/// SUMO has no e-bike, so files make one from a class and a shape: one a bicycle's, and the other a moped's or
/// electric.
bool is_ebike(std::string_view shape, VehicleClass of_class) {
  if (of_class == VehicleClass::Bike) return shape == "moped" || shape == "evehicle";
  return shape == "bicycle" && (of_class == VehicleClass::Moped || of_class == VehicleClass::Electric);
}

/// Many files make a bus or a lorry from the passenger class and a shape.
Kind kind_for(std::string_view shape, const VehicleType& type) {
  if (is_ebike(shape, type.vehicle_class)) return Kind::Ebike;
  if (shape == "scooter" && (type.kind == Kind::Car || type.kind == Kind::Bike)) return Kind::Scooter;
  if (type.kind != Kind::Car) return type.kind;
  if (shape.starts_with("bus")) return Kind::Bus;
  if (shape.starts_with("truck") || shape.starts_with("transport")) return Kind::Truck;
  if (shape == "delivery" || shape == "passenger/van") return Kind::Van;
  if (shape == "motorcycle" || shape == "moped") return Kind::Motorcycle;
  return shape == "bicycle" ? Kind::Bike : Kind::Car;
}

void read_attributes(const xml::Element& element, VehicleType& type) {
  type.kind = kind_for(element.text("guiShape").value_or(""), type);
  type.length = element.positive("length").value_or(type.length);
  type.width = element.positive("width").value_or(type.width);
  type.height = element.positive("height").value_or(type.height);
  type.mass = element.non_negative("mass").value_or(type.mass);
  type.min_gap = element.non_negative("minGap").value_or(type.min_gap);
  const auto desired = element.positive("desiredMaxSpeed");
  const double fallback = desired && type.vehicle_class == VehicleClass::Bike ? *desired : type.max_speed;
  type.max_speed = std::min(element.positive("maxSpeed").value_or(fallback), desired.value_or(kForever));
  read_following(element, type);
  read_speed_factor(element, type.speed_factor);
}

std::optional<VehicleType> default_type(std::string_view name, std::string_view vehicle_class, const Config& config) {
  auto type = class_defaults(vehicle_class);
  if (!type) return std::nullopt;
  type->name = name;
  type->speed_factor.deviation = config.speed_deviation.value_or(type->speed_factor.deviation);
  return type;
}

/// A type that names no class is a car's, but serves for people too if it is slow enough.
std::vector<WalkerType> walkers_of(const xml::Element& element, std::string_view vehicle_class) {
  WalkerType type;
  const auto top = element.positive("maxSpeed");
  const auto desired = element.positive("desiredMaxSpeed").or_else([&] { return top; });
  const bool walks = vehicle_class == "pedestrian" || vehicle_class == "wheelchair";
  if (!walks && desired.value_or(kForever) > type.max_speed) return {};
  type.desired_speed = desired.value_or(type.desired_speed);
  if (top && element.has("desiredMaxSpeed")) type.max_speed = *top;
  read_speed_factor(element, type.factor);
  return {type};
}

}  // namespace

Types::Types(const Context& context) : context_(context) {
  add_built_in("DEFAULT_VEHTYPE", "passenger");
  add_built_in("DEFAULT_BIKETYPE", "bicycle");
  add_built_in("DEFAULT_TAXITYPE", "taxi");
  add_built_in("DEFAULT_PEDTYPE", "pedestrian");
  add_built_in("DEFAULT_RAILTYPE", "rail");
  choices_["DEFAULT_PEDTYPE"].walkers = {WalkerType{}};
}

void Types::add_built_in(const std::string& name, std::string_view vehicle_class) {
  Choice& choice = choices_[name] = {.is_built_in = true};
  if (const auto type = default_type(name, vehicle_class, *context_.config)) {
    types_[name] = *type;
    choice.shares = {{.type = name}};
  }
}

bool Types::open(const xml::Element& element) {
  if (element.name() == "vType") {
    read_type(element);
  } else if (element.name() == "vTypeDistribution") {
    read_distribution(element);
  } else if (!element.name().starts_with("carFollowing-")) {
    return false;
  } else if (open_type_ != nullptr) {
    read_following(element, *open_type_);
  }
  return true;
}

void Types::close(std::string_view name) {
  if (name == "vType") open_type_ = nullptr;
  if (name != "vTypeDistribution" || distribution_ == nullptr) return;
  if (distribution_total_ <= 0) {
    throw InputError(distribution_source_, "the vTypeDistribution is empty",
                     "give it a type with a probability above 0");
  }
  for (scenario::TypeShare& share : distribution_->shares) share.share /= distribution_total_;
  for (WalkerType& walker : distribution_->walkers) walker.share /= distribution_total_;
  distribution_ = nullptr;
}

Types::Choice& Types::define_choice(const xml::Element& element) {
  const auto found = choices_.find(element.required("id"));
  if (found != choices_.end() && found->second.is_built_in) choices_.erase(found);
  return define(choices_, element);
}

void Types::read_type(const xml::Element& element) {
  const auto probability = element.non_negative("probability");
  if (const auto other = element.text("refId"); other && !element.has("id")) {
    const Choice& member = look_up(choices_, *other, "vType", element);
    add_to_distribution(member, probability.value_or(member.probability));
    return;
  }
  Choice& choice = define_choice(element);
  choice.probability = probability.value_or(1);
  const std::string_view usual_class = element.text("id") == "DEFAULT_PEDTYPE" ? "pedestrian" : "passenger";
  const std::string_view vehicle_class = element.text("vClass").value_or(usual_class);
  choice.walkers = walkers_of(element, vehicle_class);
  if (auto type = default_type(element.required("id"), vehicle_class, *context_.config)) {
    check_limits(element);
    read_attributes(element, *type);
    choice.shares = {{.type = type->name}};
    open_type_ = &(types_[type->name] = *type);
  } else if (!is_off_road_class(vehicle_class)) {
    element.reject("vClass", "one of SUMO's classes, such as passenger, bus, truck or bicycle");
  }
  add_to_distribution(choice, choice.probability);
}

void Types::read_distribution(const xml::Element& element) {
  if (distribution_ != nullptr) element.fail("lies inside another", "define it first, and name it in vTypes");
  distribution_ = &define_choice(element);
  distribution_source_ = element.source();
  distribution_total_ = 0;
  const auto names = xml::split(element.text("vTypes").value_or(""));
  const auto probabilities = read_probabilities(element, names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Choice member = look_up(choices_, names[i], "vType", element);
    add_to_distribution(member, probabilities.empty() ? member.probability : probabilities[i]);
  }
}

void Types::add_to_distribution(const Choice& member, double probability) {
  if (distribution_ == nullptr || &member == distribution_ || probability == 0) return;
  // Distributions of distributions can double with each line.
  if (distribution_->shares.size() + distribution_->walkers.size() > kMostMembers)
    throw InputError(distribution_source_, "the distribution has more than 100,000 members", "name each type once");
  distribution_total_ += probability;
  for (const scenario::TypeShare& share : member.shares) {
    distribution_->shares.push_back({.type = share.type, .share = share.share * probability});
  }
  for (WalkerType walker : member.walkers) {
    walker.share *= probability;
    distribution_->walkers.push_back(walker);
  }
}

Gait Types::gait_for(const xml::Element& person) const {
  auto walkers = look_up(choices_, person.text("type").value_or("DEFAULT_PEDTYPE"), "vType", person).walkers;
  if (walkers.empty()) {
    context_.skipped->add_simplified("people of a vehicle's type at the usual walking speed");
    walkers.emplace_back();
  }
  if (walkers.size() > 1) context_.skipped->add_simplified("people of several types with one spread of speeds");
  if (const auto factor = person.positive("speedFactor")) {
    for (WalkerType& walker : walkers) walker.factor = {.mean = *factor, .low = *factor, .high = *factor};
  }
  return gait_of(walkers);
}

std::vector<scenario::TypeShare> Types::shares_for(const xml::Element& vehicle) {
  auto shares = look_up(choices_, vehicle.text("type").value_or("DEFAULT_VEHTYPE"), "vType", vehicle).shares;
  const auto factor = vehicle.positive("speedFactor");
  if (!factor) return shares;
  for (scenario::TypeShare& share : shares) {
    VehicleType own = named(share.type);
    // SUMO's ids hold no '|', so this name is free.
    own.name = share.type = std::format("{}|{}", share.type, *factor);
    own.speed_factor.deviation = 0;
    set_mean(own.speed_factor, *factor);
    types_.emplace(share.type, std::move(own));
  }
  return shares;
}

}  // namespace crossway::sumo
