#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "import/sumo/ground.hpp"
#include "import/sumo/person.hpp"
#include "import/sumo/routes.hpp"
#include "import/sumo/types.hpp"

namespace crossway::sumo {

/// Reads <person> and <personFlow> elements, and the stages of their plans.
class People {
 public:
  /// What was defined earlier in the files, and plans may name.
  struct Known {
    const Types* types = nullptr;
    const Routes* routes = nullptr;
    const Stops* stops = nullptr;
  };

  People(const Context& context, const Known& known, Ground& ground, Scenario& scenario)
      : context_(context), known_(known), ground_(&ground), scenario_(&scenario) {}

  /// Whether the element is a person, or lies inside one.
  [[nodiscard]] bool takes(const xml::Element& element) const;
  /// Returns whether to read what is inside it.
  bool open(const xml::Element& element, const Interval& interval);
  void close(std::string_view name);

 private:
  bool open_person(const xml::Element& element, const Interval& interval);
  void read_walk(const xml::Element& element, Person& person) const;
  void read_stop(const xml::Element& element, Person& person) const;
  [[nodiscard]] std::vector<EdgeId> edges_of(const xml::Element& walk, Person& person) const;
  [[nodiscard]] std::optional<Spot> stopping_place(const xml::Element& element) const;
  [[nodiscard]] Call call_at(EdgeId edge, const Position& position) const;

  Context context_;
  Known known_;
  Ground* ground_;
  Scenario* scenario_;
  ByName<bool> person_ids_;
  ByName<bool> flow_ids_;
  std::optional<Person> person_;
};

}  // namespace crossway::sumo
