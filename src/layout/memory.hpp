#pragma once

#include <memory>

#include "scenario/scenario.hpp"
#include "site/site.hpp"

namespace crossway {

namespace layout {
class Meetings;
}

/// What one layout leaves for the next, of a scenario that is being edited. It goes by content, so it may be given any.
/// Not safe to use from two threads at once.
class LayoutMemory {
 public:
  LayoutMemory();
  LayoutMemory(const LayoutMemory&) = delete;
  LayoutMemory(LayoutMemory&& other) noexcept;
  LayoutMemory& operator=(const LayoutMemory&) = delete;
  LayoutMemory& operator=(LayoutMemory&& other) noexcept;
  ~LayoutMemory();

  [[nodiscard]] layout::Meetings& meetings() { return *meetings_; }

 private:
  std::unique_ptr<layout::Meetings> meetings_;
};

/// The same bits as `lay_out` gives, but it bakes only the conflict zones that the last layouts did not have.
Site lay_out(const Scenario& scenario, LayoutMemory& memory);

namespace layout {
struct Draft;
/// Size classes, conflict zones and the movements that exist only for their sake; and the walk graph, if the scenario
/// has walkers or footpaths. `known` may be null.
void bake_clearance_and_walks(Draft& draft, Meetings* known);
}  // namespace layout

}  // namespace crossway
