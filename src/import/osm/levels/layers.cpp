#include "import/osm/import.hpp"

namespace crossway::osm {

void separate_layers(Import& /*import*/) {}

}  // namespace crossway::osm
