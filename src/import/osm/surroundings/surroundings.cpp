#include "import/osm/import.hpp"

namespace crossway::osm {

void add_surroundings(Import& /*import*/) {}

}  // namespace crossway::osm
