#include "import/assets/skybox.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <ranges>

#include "core/text.hpp"
#include "import/assets/picture.hpp"
#include "import/assets/user_file.hpp"

namespace crossway::assets {
namespace {

/// How the tools that make skyboxes end the name of each face.
constexpr std::array<std::string_view, kSkyFaceNames.size()> kEndings{
    "east px posx +x right",  "west nx negx -x left",   "up py posy +y top",
    "down ny negy -y bottom", "north pz posz +z front", "south nz negz -z back"};
constexpr std::array<std::string_view, 4> kExtensions{".png", ".jpg", ".jpeg", ".webp"};

bool shows(const std::filesystem::path& file, std::size_t side) {
  std::string name = in_lower_case(file.stem().string());
  if (name.starts_with('.') || !std::ranges::contains(kExtensions, in_lower_case(file.extension().string())))
    return false;
  std::erase_if(name, [](char c) { return c == '_' || c == ' '; });
  return std::ranges::any_of(std::views::split(kEndings.at(side), ' '),
                             [&](auto ending) { return name.ends_with(std::string_view(ending)); });
}

std::vector<UserFile> faces_in(const UserFile& folder) {
  std::error_code error;
  const std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder.path, error), {});
  if (error) {
    refuse(folder, "cannot be read as a folder: " + error.message(),
           "name the folder of a skybox's six pictures, from the scenario's folder, or list the six");
  }
  std::vector<UserFile> faces;
  for (std::size_t side = 0; side < kEndings.size(); ++side) {
    const auto is_face = [&](const std::filesystem::path& file) { return shows(file, side); };
    if (const auto count = std::ranges::count_if(files, is_face); count != 1) {
      refuse(folder, std::format("has {} PNG, JPEG or WebP pictures for the {} face", count, kSkyFaceNames.at(side)),
             std::format("end the name of just one with one of: {}. Or list the six files", kEndings.at(side)));
    }
    faces.push_back({.path = std::ranges::find_if(files, is_face)->string(), .named_at = folder.named_at});
  }
  return faces;
}

}  // namespace

void read_skybox(std::vector<UserFile>& faces) {
  if (faces.size() == 1) faces = faces_in(faces.front());
  for (UserFile& face : faces) {
    const auto [width, height] = read_picture(face);
    if (width != height) {
      refuse(face, std::format("is {} by {} pixels, and a skybox's faces are square", width, height),
             "cut a cross or a panorama into six square pictures");
    }
  }
}

}  // namespace crossway::assets
