#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "site/site.hpp"
#include "world/frame.hpp"

namespace crossway {

constexpr std::string_view kLightsHeader = "time,signal,group,phase,aspect\n";

/// Writes a CSV row whenever a light changes.
class LightsWriter {
 public:
  explicit LightsWriter(const Site& site);

  /// The first frame gives a row for every light.
  void append_rows(std::string& csv, double time, const Frame& frame);

 private:
  struct Head {
    SignalId signal;
    std::size_t group = 0;
    std::string cells;  ///< Those that never change.
    bool walkers = false;
    std::string_view shown;
  };

  std::vector<Head> heads_;
};

}  // namespace crossway
