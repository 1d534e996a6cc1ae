#pragma once

#include "scenario/scenario.hpp"
#include "site/site.hpp"

namespace crossway {

/// As `lay_out`, but it lets go of the scenario's largest parts as soon as it has used them. Their memory then serves
/// the bake.
Site consume(Scenario scenario);

}  // namespace crossway
