#pragma once

// A recording is a run's commands as lines of JSON: a header, a line for each command, and a last line with the hash
// of the state that they led to. docs/recordings.md has the format.

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "world/world.hpp"

namespace crossway {

/// A place in a run, between two physics steps.
struct Moment {
  std::uint64_t tick = 0;
  std::uint32_t substep = 0;

  auto operator<=>(const Moment&) const = default;
};

inline Moment moment_of(const World& world) { return {world.tick(), world.substeps_done()}; }

// Each of these gives one whole line.

/// Of a world that has not yet taken a step or a command.
std::string recording_header(const World& world);
/// Commands are listed in the order in which they were submitted. None may be stamped before that moment.
std::string recording_line(const Site& site, const Command& command);
std::string recording_end(const World& world);

struct Recording {
  std::string version;  ///< Of the engine that made it.
  bool is_of_this_version = true;
  RunSettings settings;  ///< Its step, seed, demand scale and clock.
  std::vector<Command> commands;
  /// If it is cut off, the end of the tick of its last command.
  Moment end;
  std::optional<std::uint64_t> state_hash;  ///< At `end`. None if it is cut off.
  Warnings warnings;
};

/// Throws an InputError that names `file` and the line, if it is damaged, of a newer format or of another site.
Recording read_recording(std::string_view text, const std::string& file, const Site& site);

}  // namespace crossway
