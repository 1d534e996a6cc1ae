#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "edit/signals/signal.hpp"
#include "layout/signals/trial.hpp"

namespace crossway::edit::signals {

/// What a phase can name: the movements from one road to another, or a crosswalk.
struct Stream {
  std::string name;             ///< As a phase names it.
  std::string road;             ///< That it comes from, or crosses.
  std::vector<TrackId> tracks;  ///< Those of cars come first.
  const layout::SignalledCrosswalk* crosswalk = nullptr;

  [[nodiscard]] bool is_walk() const { return crosswalk != nullptr; }
};

/// The streams of a signal that has phases, on a copy of its junction that layout's rules may write on.
class Streams {
 public:
  explicit Streams(const Signal& signal);
  Streams(const Streams&) = delete;
  Streams(Streams&&) = delete;
  Streams& operator=(const Streams&) = delete;
  Streams& operator=(Streams&&) = delete;
  ~Streams() = default;

  [[nodiscard]] const Signal& signal() const { return *signal_; }
  [[nodiscard]] const Site& site() const { return site_; }
  /// As the scenario has it, in which crosswalks may have no lights.
  [[nodiscard]] const layout::SignalledJunction& as_it_runs() const { return running_; }
  /// With a light at every crosswalk, and under the strictest rules.
  [[nodiscard]] const layout::SignalledJunction& in_full() const { return full_; }

  [[nodiscard]] std::size_t size() const { return all_.size(); }
  const Stream& operator[](std::size_t index) const { return all_[index]; }
  /// Refuses a name that no stream has.
  [[nodiscard]] std::size_t named(const std::string& name) const;
  /// Those that a name in a phase stands for.
  [[nodiscard]] std::vector<std::size_t> meant_by(const std::string& name, bool walks) const;
  [[nodiscard]] std::size_t of_track(TrackId track) const;
  [[nodiscard]] std::size_t of_crosswalk(std::size_t index) const;

 private:
  void find_movements();
  void find_crosswalks();

  const Signal* signal_;
  Site site_;
  layout::Volumes volumes_;
  layout::SignalledJunction running_;
  layout::SignalledJunction full_;
  std::vector<Stream> all_;
};

}  // namespace crossway::edit::signals
