#include "import/assets/skybox.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <ranges>
#include <utility>

#include "import/assets/user_file.hpp"

namespace crossway::assets {
namespace {

/// How the tools that make skyboxes end the name of each face.
constexpr std::array<std::string_view, kSkyFaceNames.size()> kEndings{
    "east px posx +x right",  "west nx negx -x left",   "up py posy +y top",
    "down ny negy -y bottom", "north pz posz +z front", "south nz negz -z back"};
constexpr std::array<std::string_view, 4> kExtensions{".png", ".jpg", ".jpeg", ".webp"};

using Size = std::pair<std::size_t, std::size_t>;

std::size_t big_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t number = 0;
  for (const char byte : bytes.substr(std::min(at, bytes.size()), count)) {
    number = (number << 8U) + static_cast<unsigned char>(byte);
  }
  return number;
}

std::size_t little_endian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::size_t number = 0;
  while (count > 0) number = (number << 8U) + big_endian(bytes, at + --count, 1);
  return number;
}

Size size_of_jpeg(std::string_view bytes) {
  for (std::size_t at = 2; big_endian(bytes, at, 1) == 0xff;) {
    const std::size_t marker = big_endian(bytes, at + 1, 1);
    if (marker >= 0xc0 && marker <= 0xc2) return {big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2)};
    at += marker == 0xff ? 1 : 2 + big_endian(bytes, at + 2, 2);
  }
  return {};
}

Size size_of_webp(std::string_view bytes) {
  constexpr std::size_t kSide = 0x3fff;
  if (bytes.size() < 30) return {};
  if (bytes[15] == 'X') return {little_endian(bytes, 24, 3) + 1, little_endian(bytes, 27, 3) + 1};
  const std::size_t lossless = little_endian(bytes, 21, 4);
  if (bytes[15] == 'L') return {(lossless & kSide) + 1, ((lossless >> 14U) & kSide) + 1};
  return {little_endian(bytes, 26, 2) & kSide, little_endian(bytes, 28, 2) & kSide};
}

/// Zero for a picture that is cut short, or of another format.
Size size_of(const UserFile& picture) {
  if (picture.media_type == "image/jpeg") return size_of_jpeg(picture.bytes);
  if (picture.media_type == "image/webp") return size_of_webp(picture.bytes);
  if (picture.media_type.empty() || !picture.bytes.contains("IEND")) return {};
  return {big_endian(picture.bytes, 16, 4), big_endian(picture.bytes, 20, 4)};
}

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

std::string_view media_type_of(std::string_view picture) {
  if (picture.starts_with("\x89PNG")) return "image/png";
  if (picture.starts_with("\xff\xd8")) return "image/jpeg";
  return picture.starts_with("RIFF") && picture.substr(0, 12).ends_with("WEBP") ? "image/webp" : "";
}

void read_skybox(std::vector<UserFile>& faces) {
  if (faces.size() == 1) faces = faces_in(faces.front());
  for (UserFile& face : faces) {
    face.bytes = read_bytes(face);
    face.media_type = media_type_of(face.bytes);
    const auto [width, height] = size_of(face);
    if (width == 0) refuse(face, "is not a whole PNG, JPEG or WebP picture", "save it again in one of these formats");
    if (width != height) {
      refuse(face, std::format("is {} by {} pixels, and a skybox's faces are square", width, height),
             "cut a cross or a panorama into six square pictures");
    }
  }
}

}  // namespace crossway::assets
