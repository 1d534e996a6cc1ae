#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/sumo/skipped.hpp"
#include "import/sumo/values.hpp"
#include "scenario/signals.hpp"

namespace crossway::sumo {

/// The <tlLogic> programs of the network and the additional files. The last one loaded for a signal runs.
class Programs {
 public:
  Programs(double begin, Skipped& skipped) : begin_(begin), skipped_(&skipped) {}

  /// Takes a <tlLogic> or what is inside one, and returns whether it did.
  bool open(const xml::Element& element);
  void close(std::string_view name);

  [[nodiscard]] bool defines(std::string_view signal) const { return programs_.contains(signal); }
  /// For a signal that is defined. It has no stages if it is switched off.
  [[nodiscard]] scenario::Signal signal(const std::string& id) const;

 private:
  struct Phase {
    std::vector<Stage> stages;
    double duration = 0;
    std::vector<std::size_t> next;
  };
  struct Program {
    scenario::Signal signal;  ///< Without its stages, and with the offset as it is written.
    std::string name;
    std::string type;
    std::vector<Phase> phases;
  };

  void start_program(const xml::Element& element);
  void add_phase(Program& program, const xml::Element& element) const;
  static std::vector<std::size_t> cycle_of(const Program& program);

  double begin_;
  Skipped* skipped_;
  std::optional<Program> open_;
  ByName<Program> programs_;
};

}  // namespace crossway::sumo
