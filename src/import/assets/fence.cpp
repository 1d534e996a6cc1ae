#include "import/assets/fence.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <ranges>

#include "core/draft_file.hpp"
#include "core/text.hpp"
#include "scenario/names.hpp"

namespace crossway::assets {
namespace {

namespace fs = std::filesystem;

/// A buffer is any bytes, so only its name tells it from a private file. These are the specification's.
constexpr std::array<std::string_view, 3> kBufferExtensions{".bin", ".glbin", ".glbuf"};

fs::path folder_of(const std::string& file) { return true_path(fs::absolute(file).parent_path()); }

bool is_within(const fs::path& file, const fs::path& folder) {
  const fs::path way = file.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

Fence::Fence(const Scenario& scenario, const fs::path& other_folder, Warnings& warnings)
    : folders_{folder_of(scenario.file.empty() ? "." : scenario.file)}, warnings_(&warnings) {
  if (!other_folder.empty()) folders_.push_back(true_path(other_folder));
  const char* const listed = std::getenv("CROSSWAY_ALLOW_FOLDERS");
  for (const auto name : std::string_view(listed != nullptr ? listed : "") | std::views::split(':')) {
    if (!name.empty()) folders_.push_back(true_path(std::string_view(name)));
  }
}

bool Fence::holds(const std::string& path, const UserFile& named) const {
  const fs::path file = true_path(path);
  // An option has no line, and is the user's own word.
  if (named.named_at.line == 0 && is_within(file, folder_of(named.path))) return true;
  if (std::ranges::any_of(folders_, [&](const fs::path& folder) { return is_within(file, folder); })) return true;
  warnings_->push_back(std::format(
      R"({}: "{}" is outside the scenario's folder, and is not shown. Copy it in, or set CROSSWAY_ALLOW_FOLDERS="{}")",
      scenario::describe_source(named.named_at), path, file.parent_path().string()));
  return false;
}

bool Fence::admits(const UserFile& picture) const { return holds(picture.path, picture); }

bool Fence::admits(const UserFile& model, const Gltf& gltf) const {
  for (const std::string& buffer : gltf.buffer_files) {
    if (std::ranges::contains(kBufferExtensions, in_lower_case(true_path(buffer).extension().string()))) continue;
    warnings_->push_back(
        std::format(R"({}: "{}" is not shown, as its buffer "{}" is no .bin file. Export it as one .glb)",
                    scenario::describe_source(model.named_at), model.path, buffer));
    return false;
  }
  const auto is_held = [&](const std::string& path) { return holds(path, model); };
  return is_held(model.path) && std::ranges::all_of(gltf.buffer_files, is_held) &&
         std::ranges::all_of(gltf.image_files, is_held);
}

}  // namespace crossway::assets
