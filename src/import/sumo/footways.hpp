#pragma once

#include <cstdint>

#include "core/path.hpp"
#include "import/sumo/network.hpp"

namespace crossway::sumo {

/// Where people walk along an edge, in the file's coordinates.
struct Footway {
  enum class Form : std::uint8_t {
    None,
    Sidewalk,  ///< A lane of a road.
    Footpath,  ///< An edge that is no road.
    Verge,     ///< Beside a road on whose lanes SUMO lets people walk.
    Crossing
  };
  Form form = Form::None;
  Path path;
  double width = 0;

  explicit operator bool() const { return form != Form::None; }
};

Footway footway_of(const Network& network, const Edge& edge);

}  // namespace crossway::sumo
