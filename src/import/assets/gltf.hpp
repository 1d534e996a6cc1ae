#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/dressing.hpp"

namespace crossway::assets {

/// A glTF file with all its buffers and pictures in one block of bytes.
struct Gltf {
  nlohmann::json json;
  std::string data;
  // The other files that went into it.
  std::vector<std::string> buffer_files;
  std::vector<std::string> image_files;

  [[nodiscard]] std::string to_glb() const;
};

// A file whose parts do not fit together makes these throw a std::out_of_range or a nlohmann::json::exception.

/// Reads a .glb or a .gltf, and the files that it names.
Gltf read_gltf(const UserFile& file);
/// Three corners each, of the scene as it is stored, in the site's axes.
std::vector<Vec3> triangles_of(const Gltf& gltf);

}  // namespace crossway::assets
