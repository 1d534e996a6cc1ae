find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(ICONV_LIBRARY iconv REQUIRED)
crossway_module(import crossway_scenario PRIVATE crossway_shapes EXPAT::EXPAT ZLIB::ZLIB ${ICONV_LIBRARY} nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# GDAL is not linked: see ground/gdal.hpp.
find_package(GDAL CONFIG REQUIRED)
target_include_directories(crossway_import SYSTEM PRIVATE $<TARGET_PROPERTY:GDAL::GDAL,INTERFACE_INCLUDE_DIRECTORIES>)
set_property(SOURCE ground/gdal.cpp PROPERTY COMPILE_DEFINITIONS CROSSWAY_GDAL_LIBRARY="$<TARGET_FILE:GDAL::GDAL>")
