#include "import/osm/import.hpp"

namespace crossway::osm {

void choose_driving_side(Import& /*import*/) {}

}  // namespace crossway::osm
