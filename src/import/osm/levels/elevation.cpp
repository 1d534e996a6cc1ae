#include "import/osm/import.hpp"

namespace crossway::osm {

void add_elevation(Import& /*import*/) {}

}  // namespace crossway::osm
