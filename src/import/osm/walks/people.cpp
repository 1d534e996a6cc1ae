#include "import/osm/import.hpp"

namespace crossway::osm {

void add_people(Import& /*import*/) {}

}  // namespace crossway::osm
