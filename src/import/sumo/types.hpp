#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/sumo/context.hpp"
#include "import/sumo/gaits.hpp"
#include "scenario/demand.hpp"

namespace crossway::sumo {

/// The <vType> and <vTypeDistribution> elements so far.
class Types {
 public:
  explicit Types(const Context& context);

  /// Takes an element of either kind, and returns whether it did.
  bool open(const xml::Element& element);
  void close(std::string_view name);

  /// The types that a vehicle may have. Empty if it is no road vehicle.
  std::vector<scenario::TypeShare> shares_for(const xml::Element& vehicle);
  [[nodiscard]] const VehicleType& named(const std::string& name) const { return types_.at(name); }
  [[nodiscard]] Gait gait_for(const xml::Element& person) const;

 private:
  struct Choice {
    std::vector<scenario::TypeShare> shares;
    double probability = 1;  ///< In a distribution that names it and gives no other.
    bool is_built_in = false;
    std::vector<WalkerType> walkers;  ///< None for a type that is too fast to walk.
  };

  void add_built_in(const std::string& name, std::string_view vehicle_class);
  Choice& define_choice(const xml::Element& element);
  void read_type(const xml::Element& element);
  void read_distribution(const xml::Element& element);
  void add_to_distribution(const Choice& member, double probability);

  Context context_;
  ByName<VehicleType> types_;
  ByName<Choice> choices_;
  Choice* distribution_ = nullptr;
  Source distribution_source_;
  double distribution_total_ = 0;
  VehicleType* open_type_ = nullptr;
};

}  // namespace crossway::sumo
