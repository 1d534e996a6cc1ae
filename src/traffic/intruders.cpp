#include "traffic/phases.hpp"

namespace crossway::traffic {

void watch_intruders(Traffic& traffic) { traffic.cautions.clear(); }

}  // namespace crossway::traffic
