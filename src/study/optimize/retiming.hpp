#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "edit/editor.hpp"
#include "layout/memory.hpp"
#include "study/optimize/brief.hpp"
#include "study/optimize/signal_times.hpp"

namespace crossway::study {

/// A scenario whose signals are to be timed anew: the plans that it allows, and its text and its site with any of them.
class Retiming {
 public:
  /// Throws an InputError if it has no signal that can be timed, or none within the brief's bounds.
  Retiming(const std::string& text, const std::filesystem::path& file, const RunSettings& settings, const Brief& brief);
  Retiming(const Retiming&) = delete;
  Retiming& operator=(const Retiming&) = delete;
  ~Retiming() = default;

  [[nodiscard]] const PlanSpace& space() const { return space_; }
  /// It may lie outside the space.
  [[nodiscard]] const Plan& given() const { return given_; }
  [[nodiscard]] const Plan& webster() const { return webster_; }
  [[nodiscard]] bool was_free(std::size_t signal) const { return signals_.at(signal).was_free(); }
  [[nodiscard]] const std::shared_ptr<const Site>& given_site() const { return given_site_; }
  [[nodiscard]] const Warnings& warnings() const { return warnings_; }

  [[nodiscard]] std::string text_of(const Plan& plan) const;
  /// An imported file is not read again, and conflict zones are not baked again.
  std::shared_ptr<const Site> site_of(const std::string& text) { return model_of(text).site; }

 private:
  edit::Model model_of(const std::string& text);
  std::vector<SignalId> choose_signals(const Brief& brief, const RunSettings& settings);
  void spell_out_implied(const std::vector<std::string>& names);
  void bound_cycles(const Brief& brief);
  void work_out_webster(double demand_scale);

  edit::Loader load_;
  LayoutMemory memory_;
  edit::Model model_;
  std::shared_ptr<const Site> given_site_;
  std::deque<SignalTimes> signals_;
  PlanSpace space_;
  Plan given_;
  Plan webster_;
  Warnings warnings_;
};

}  // namespace crossway::study
