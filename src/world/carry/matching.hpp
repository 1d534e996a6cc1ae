#pragma once

#include "site/counterparts.hpp"

namespace crossway::carry {

Counterparts match(const Site& before, const Site& after);

}  // namespace crossway::carry
