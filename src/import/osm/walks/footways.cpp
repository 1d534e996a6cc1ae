#include "import/osm/import.hpp"

namespace crossway::osm {

void add_footways(Import& /*import*/) {}

}  // namespace crossway::osm
