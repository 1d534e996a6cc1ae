#include "import/osm/import.hpp"

namespace crossway::osm {

void add_traffic(Import& /*import*/) {}

}  // namespace crossway::osm
