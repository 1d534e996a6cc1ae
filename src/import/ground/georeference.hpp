#pragma once

#include "import/ground/gdal.hpp"
#include "import/ground/raster.hpp"

namespace crossway::ground {

/// Tells the raster its spacing and its place on the globe, as far as the dataset knows them.
void georeference(GDALDatasetH dataset, Raster& raster);

}  // namespace crossway::ground
