#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "edit/signals/plan.hpp"
#include "layout/signals/volumes.hpp"
#include "signals/greens.hpp"
#include "study/optimize/timing.hpp"

namespace crossway::study {

/// Whether one of a signal's plans is actuated, and keeps no cycle.
bool runs_free(const SignalPlan& signal, std::size_t plan);

/// One plan of one signal, as numbers that can be written back into its scenario. Its model must outlive it.
class SignalTimes {
 public:
  /// An actuated plan of phases that runs free is given a cycle if it `has_neighbours` to keep in step with.
  SignalTimes(edit::signals::Signal signal, std::size_t plan, double min_green, bool has_neighbours);
  SignalTimes(const SignalTimes&) = delete;
  SignalTimes& operator=(const SignalTimes&) = delete;
  ~SignalTimes() = default;

  [[nodiscard]] const Phasing& phasing() const { return phasing_; }
  [[nodiscard]] const Timing& given() const { return given_; }
  /// As it is given, it keeps no cycle.
  [[nodiscard]] bool was_free() const { return runs_free(signal_.laid_out(), index_); }
  /// On his own cycle, unless one is named.
  [[nodiscard]] Timing webster(const layout::Volumes& volumes, std::optional<double> cycle = {}) const;
  void write(const Timing& timing, edit::Document& document) const;

 private:
  void read_phases(double min_green, bool has_neighbours);
  void read_stages(double min_green);
  [[nodiscard]] std::vector<double> webster_of_phases(const layout::Volumes& volumes,
                                                      std::optional<double> cycle) const;
  [[nodiscard]] std::vector<double> webster_of_stages(const layout::Volumes& volumes,
                                                      std::optional<double> cycle) const;
  void write_phases(const Timing& timing, edit::Document& document) const;
  void write_stages(const Timing& timing, edit::Value& entry) const;

  edit::signals::Signal signal_;
  std::size_t index_;
  Phasing phasing_;
  Timing given_;
  std::unique_ptr<edit::signals::Streams> streams_;  ///< None for stages.
  edit::signals::Plan phases_;
  std::vector<Green> stages_;
};

}  // namespace crossway::study
