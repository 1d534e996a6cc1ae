#include "import/osm/import.hpp"

namespace crossway::osm {

void add_roads(Import& /*import*/) {}

}  // namespace crossway::osm
