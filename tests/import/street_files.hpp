#pragma once

#include <ranges>
#include <string_view>

#include "import/sumo_files.hpp"

namespace crossway {

/// The street of data/, whose coordinates need no shift.
class StreetFiles : public SumoFiles {
 protected:
  void SetUp() override {
    SumoFiles::SetUp();
    network =
        (std::ostringstream() << std::ifstream(CROSSWAY_SOURCE_DIR "/tests/import/data/street.net.xml").rdbuf()).str();
  }

  void drop_lines_with(std::string_view text) {
    std::string kept;
    for (const auto line : network | std::views::split('\n')) {
      if (!std::string_view(line).contains(text)) kept += std::string(std::string_view(line)) + "\n";
    }
    network = kept;
  }

  void drop_crossings_and_walking_areas() {
    change_network(" :C_w0_0", "");
    drop_lines_with(":C_w");
    drop_lines_with(":C_c");
  }

  /// People may walk on the lanes instead.
  void drop_sidewalks() {
    drop_crossings_and_walking_areas();
    drop_lines_with(R"(allow="pedestrian" speed="13" length="96" width="2")");
    change_network(R"(index="1" disallow="pedestrian")", R"(index="0")");
    change_network(R"(Lane="1")", R"(Lane="0")");
    for (const char* lane : {" EC_1", " WC_1", " CW_1", " CE_1"}) change_network(lane, "");
  }
};

}  // namespace crossway
