#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "import/assets/gltf.hpp"
#include "scenario/scenario.hpp"

namespace crossway::assets {

/// Which files may be shown. Viewers and exports get their bytes, and a scenario may be a stranger's, so it reaches no
/// further than its own folder and those that CROSSWAY_ALLOW_FOLDERS lists.
class Fence {
 public:
  Fence(const Scenario& scenario, const std::filesystem::path& other_folder, Warnings& warnings);

  // Each warns of a file that it does not admit.
  [[nodiscard]] bool admits(const UserFile& picture) const;
  [[nodiscard]] bool admits(const UserFile& model, const Gltf& gltf) const;

 private:
  [[nodiscard]] bool holds(const std::string& path, const UserFile& named) const;

  std::vector<std::filesystem::path> folders_;
  Warnings* warnings_;
};

}  // namespace crossway::assets
