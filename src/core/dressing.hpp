#pragma once

// How a site looks, where that has no effect on a run.

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/vec.hpp"

namespace crossway {

struct Physical;

/// A file that a scenario names. Its bytes are read when the scenario is loaded.
struct UserFile {
  std::string path;
  Source named_at;
  std::string bytes;
  std::string_view media_type;
};

/// The axis of a glTF file along which a model faces.
enum class Front { PlusZ, PlusX, MinusZ, MinusX };
constexpr std::array<std::string_view, 4> kFrontNames{"+z", "+x", "-z", "-x"};

struct UserModel {
  UserFile file;  ///< Once read, a binary glTF file that needs no other.
  /// Three corners each, in the site's axes, and fitted to a box from (-0.5, -0.5, 0) to (0.5, 0.5, 1).
  std::vector<Vec3> triangles;
  Vec3 size;  ///< Before the fit.
};

struct KindModel {
  std::size_t model = 0;
  std::optional<Front> front;  ///< Always known once the model is read.
};

/// The model is stretched to fill its building, whose outline is a rectangle.
struct BuildingModel {
  std::size_t model = 0;
  double scale = 1;
  bool is_size_given = false;
  bool is_height_given = false;
};

constexpr std::array<std::string_view, 6> kSkyFaceNames{"east", "west", "up", "down", "north", "south"};

/// A picture to trace over, which lies on the ground while the site is edited.
struct SitePlan {
  UserFile file;
  Vec2 position;    ///< Of its middle.
  Vec2 axis{1, 0};  ///< From its left to its right.
  double width = 200;
  double shape = 1;  ///< Its height as a share of its width, once it is read.
  double opacity = 0.7;

  /// Both shares run from 0 to 1.
  [[nodiscard]] Vec2 at(double from_left, double from_top) const {
    return position + (axis * (width * (from_left - 0.5))) + (left_of(axis) * (width * shape * (0.5 - from_top)));
  }
};

struct Tuft {
  Vec2 position;
  double height = 0;
};

/// The ground within `radius` of a line of one or more points.
struct Clearing {
  std::vector<Vec2> line;
  double radius = 0;
};

struct MapSheet;

struct Dressing {
  double latitude = 0.698;   ///< Radians north. It sets the path of the sun.
  bool street_trees = true;  ///< Planted beside the roads, wherever there is room.
  bool street_lamps = true;
  bool backdrop = false;  ///< Made-up buildings along the streets.

  /// None, or six in the order of `kSkyFaceNames`. Before they are read, it may be one folder.
  std::vector<UserFile> skybox;
  std::vector<UserModel> models;
  std::map<std::string, KindModel> kind_models;          ///< By the name of a vehicle's kind, or "pedestrian".
  std::map<std::string, BuildingModel> building_models;  ///< By the building's name.
  std::optional<SitePlan> plan;

  // Layout makes these from the scatters.
  std::vector<Tuft> tufts;
  std::vector<Clearing> clearings;  ///< The scenery plants nothing of its own there.
  /// The props that were erased. The scenery's own plants still make way for them, and so stay where they were.
  std::shared_ptr<const Physical> felled;

  std::shared_ptr<const MapSheet> map;  ///< None unless the site was made from one.
  // What people call them, by id.
  std::map<std::string, std::string> junction_names;
  std::map<std::string, std::string> road_names;
};

}  // namespace crossway
