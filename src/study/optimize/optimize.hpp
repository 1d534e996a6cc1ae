#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "report/comparison.hpp"
#include "study/compare.hpp"
#include "study/optimize/brief.hpp"
#include "study/optimize/search.hpp"

namespace crossway::study {

struct Optimized {
  /// The variants of `confirmation`, in order.
  enum Choice : std::uint8_t { Given, Webster, Searched };

  Choice kept = Given;
  std::string text;  ///< The scenario with the plan that is kept.
  report::Comparison confirmation;
  std::string account;  ///< For a person: the three plans, and why that one is kept.
};

/// Finds better times for the signals of a scenario. Every plan is written into the scenario's text and read back
/// before it is run, so what is confirmed is exactly what is written.
class Optimizer {
 public:
  /// `text` is read as the file `file`, which need not exist. Throws an InputError if there is nothing to optimize.
  Optimizer(const std::string& text, const std::filesystem::path& file, const RunSettings& settings,
            const Brief& brief);
  Optimizer(const Optimizer&) = delete;
  Optimizer& operator=(const Optimizer&) = delete;
  ~Optimizer();

  [[nodiscard]] const Warnings& warnings() const;
  [[nodiscard]] Budget budget() const;
  /// The same for the same scenario and settings.
  [[nodiscard]] std::uint64_t key() const;

  Optimized run(const Runner& runner);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace crossway::study
