#pragma once

#include <optional>
#include <string>

#include "cli/load.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "world/replay.hpp"

namespace crossway::cli {

/// What --record and --replay do to one run. With neither, it does nothing.
class Tape {
 public:
  /// Refuses options that do not go together.
  explicit Tape(const Options& options);

  /// As `load_world`, with the settings of what is replayed. Starts the recording.
  World load(std::optional<double> if_endless = {});
  /// Those of the scenario that was loaded.
  [[nodiscard]] const FieldFiles& field_files() const { return field_files_; }

  /// Records a command that was submitted.
  void note(const Command& command);
  /// Call this before each substep, and after the last.
  void feed(World& world);
  /// The replay has come to its end, and no --duration asks for more.
  [[nodiscard]] bool is_over() const { return decides_the_end() && replay_->is_over(); }
  [[nodiscard]] bool decides_the_end() const { return replay_ && !options_->scenario.duration; }

  /// Ends the recording. False if some of it could not be written, or the replay went astray.
  bool finish(const World& world);

 private:
  World load_replay();
  void write(const std::string& line);
  void judge(const World& world);

  const Options* options_;
  std::shared_ptr<const Site> site_;
  FieldFiles field_files_;
  std::optional<Replay> replay_;
  std::optional<Output> output_;
  bool has_failed_ = false;
};

}  // namespace crossway::cli
