#include "import/osm/driving_side_regions.hpp"

#include <array>

namespace crossway::osm {
namespace {

struct Region {
  std::string_view name;
  double west;
  double south;
  double east;
  double north;
};

/// The first box that holds a place decides.
constexpr auto kRegions = std::to_array<Region>({
    // Places that keep right, within the boxes below.
    {"", 1.45, 49, 3, 51.05},
    {"", -1.95, 48.4, 3, 50.4},
    {"", 102.45, 17.9, 106, 22.5},
    {"", 105.6, 9, 110, 23},
    {"", 102.8, 10.3, 106, 14.25},
    {"", 126, 34.7, 129.65, 42},
    {"", 129.65, 40, 132, 42},
    {"", 94.7, 15, 97.6, 26},
    {"", 28.8, -4.5, 30.85, -1.3},
    {"", 11, -17.3, 21.9, -5},
    {"", 66, 33.2, 70.2, 38},
    {"", 88.9, 28.3, 98, 32},
    {"Britain or Ireland", -11, 49.8, 1.8, 61},
    {"the Channel Islands", -2.8, 49.1, -1.95, 49.8},
    {"Malta", 14.1, 35.7, 14.7, 36.2},
    {"Cyprus", 32.2, 34.5, 34.7, 35.8},
    {"Japan", 128.5, 30, 142.2, 41.6},
    {"Japan", 139.3, 41.3, 146, 45.6},
    {"Japan", 122.9, 24, 131.5, 30},
    {"Hong Kong", 113.83, 22.15, 114.45, 22.51},
    {"Macau", 113.528, 22.1, 113.6, 22.215},
    {"South Asia", 66.5, 5.5, 92.6, 30.3},
    {"South Asia", 61.7, 24.5, 67, 29.4},
    {"South Asia", 69.3, 30.3, 79, 35.9},
    {"South Asia", 92.6, 23.5, 96, 28.3},
    {"the Maldives", 72.5, -1, 74, 7.2},
    {"Thailand", 98.2, 5.6, 105.6, 18.4},
    {"Thailand", 97.8, 18.4, 101.2, 20.4},
    {"Malaysia, Singapore or Indonesia", 95, -11, 119.3, 7.1},
    {"Indonesia or Timor-Leste", 119.3, -11, 141, 4.4},
    {"Australia", 112, -44, 154, -10},
    {"Papua New Guinea or the Solomon Islands", 141, -12, 163, -1},
    {"New Zealand", 166, -48, 179, -34},
    {"Fiji", 176.5, -20, 180, -15.5},
    {"Samoa or Tonga", -176, -22.5, -171.2, -13.2},
    {"southern Africa", 11.5, -35, 41, -13},
    {"southern Africa", 28, -13, 41, -11.9},
    {"East Africa", 29.6, -11.9, 41.6, 3.9},
    {"Mauritius", 57.2, -20.6, 63.6, -19.6},
    {"the Seychelles", 55, -5, 56, -4},
    {"Guyana or Suriname", -59.8, 1.5, -54.05, 8.5},
    {"Jamaica", -78.5, 17.6, -76.1, 18.6},
    {"the Cayman Islands", -81.5, 19.2, -79.6, 19.8},
    {"the Bahamas or the Turks and Caicos Islands", -79.4, 23.3, -73, 27.4},
    {"the Bahamas or the Turks and Caicos Islands", -75, 20.9, -71, 23.3},
    {"Bermuda", -65, 32.2, -64.6, 32.5},
    {"the Virgin Islands", -65.1, 17.6, -64.2, 18.8},
    {"Anguilla", -63.2, 18.15, -62.9, 18.3},
    {"the Leeward Islands", -62.9, 16.6, -61.6, 17.75},
    {"Dominica", -61.55, 15.15, -61.2, 15.7},
    {"the Windward Islands, Barbados or Trinidad", -61.95, 10, -59.4, 14.15},
    {"the Falkland Islands", -61.5, -52.5, -57.5, -51},
});

}  // namespace

std::string_view left_driving_region(ground::Place place) {
  for (const Region& region : kRegions) {
    if (place.longitude >= region.west && place.longitude <= region.east && place.latitude >= region.south &&
        place.latitude <= region.north) {
      return region.name;
    }
  }
  return {};
}

}  // namespace crossway::osm
