#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "cli/program.hpp"
#include "import/load.hpp"
#include "support/drive.hpp"

namespace crossway::testing {

constexpr const char* kTwin = CROSSWAY_SOURCE_DIR "/examples/twin/";
constexpr const char* kShared = CROSSWAY_SOURCE_DIR "/../shared/data/";

using Changes = std::vector<std::pair<std::string, std::string>>;

inline std::string text_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// Works on the tutorial's timing sheet: a crossroads, node 1, and a T to its east, node 2.
class Utdf : public Program {
 protected:
  /// Writes it as sheet.csv, with the first of each text replaced.
  void write_sheet(const Changes& changes = {}) {
    std::string text = text_of(std::string(kTwin) + "timing.csv");
    for (const auto& [from, to] : changes) {
      const std::size_t at = text.find(from);
      ASSERT_NE(at, std::string::npos) << from;
      text.replace(at, from.size(), to);
    }
    write("sheet.csv", text);
  }

  Scenario load(const std::string& name) { return load_scenario(shell("printf %s \"$PWD\"").out + "/" + name); }
};

/// When the light of the traffic that goes straight on in one direction changes.
class ThroughLight {
 public:
  ThroughLight(const Site& site, const std::string& junction, Vec2 heading) {
    for (const TrackId id : called(site.junctions, junction).movements) {
      const Track& track = site.tracks[id];
      if (track.turn == Turn::Straight && dot(track.path.direction_at(0), heading) > 0.9) track_ = &track;
    }
  }

  void watch(const Drive& drive) {
    const Aspect aspect =
        drive.audit.frame().aspects[track_->signal].at(static_cast<std::size_t>(track_->signal_group));
    if (aspect == Aspect::Green && last_ == Aspect::Red) greens.push_back(drive.world.time());
    if (aspect == Aspect::Yellow && last_ == Aspect::Green) yellows.push_back(drive.world.time());
    last_ = aspect;
  }

  std::vector<double> greens;
  std::vector<double> yellows;

 private:
  const Track* track_ = nullptr;
  Aspect last_ = Aspect::Dark;
};

}  // namespace crossway::testing
