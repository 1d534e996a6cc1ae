#include "import/assets/gltf.hpp"

#include <algorithm>
#include <bit>
#include <boost/beast/core/detail/base64.hpp>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <format>
#include <stdexcept>

#include <limits>
#include "core/json.hpp"
#include "import/assets/picture.hpp"
#include "import/assets/user_file.hpp"

namespace crossway::assets {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kHeader = 12;
constexpr std::size_t kChunkHeader = 8;
constexpr std::array<std::string_view, 4> kCompressions{"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                                                        "KHR_meshopt_compression", "KHR_texture_basisu"};

std::string_view part_of(std::string_view bytes, std::size_t at, std::size_t count) {
  if (at > bytes.size() || count > bytes.size() - at) throw std::out_of_range("its data is cut short");
  return bytes.substr(at, count);
}

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, part_of(bytes, at, sizeof word).begin(), sizeof word);
  return word;
}

std::string word(std::size_t number) {
  const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
  return {bytes.begin(), bytes.end()};
}

std::string_view chunk_at(std::string_view bytes, std::size_t at) {
  return part_of(bytes, at + kChunkHeader, word_at(bytes, at));
}

void pad(std::string& bytes, char filler) { bytes.append((4 - (bytes.size() % 4)) % 4, filler); }

std::string path_in(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const std::string_view digits = uri.substr(i + 1, 2);
    const bool is_code = uri[i] == '%' && digits.size() == 2 &&
                         std::from_chars(digits.begin(), digits.end(), code, 16).ptr == digits.end();
    path += is_code ? static_cast<char>(code) : uri[i];
    if (is_code) i += 2;
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string bytes_at(const std::string& uri, const UserFile& file, std::vector<std::string>& files_read) {
  if (uri.starts_with("data:")) {
    const std::string_view text = std::string_view(uri).substr(uri.find(',') + 1);
    std::string bytes(text.size(), '\0');
    bytes.resize(boost::beast::detail::base64::decode(bytes.data(), text.data(), text.size()).first);
    return bytes;
  }
  if (uri.contains("://"))
    refuse(file, "needs " + uri + ", which is not a file beside it", "export it as one .glb file");
  const std::filesystem::path path = std::filesystem::path(file.path).parent_path() / path_in(uri);
  files_read.push_back(path.string());
  return read_bytes({.path = path.string(), .named_at = {.file = file.path}});
}

void check_kind(const Json& json, const UserFile& file) {
  const bool is_gltf =
      json.is_object() && json.contains("asset") && json["asset"].value("version", "").starts_with("2.");
  if (!is_gltf) refuse(file, "is not a glTF 2 file", "export the model as glTF 2.0, either .glb or .gltf");
  for (const std::string& extension : json.value("extensionsRequired", std::vector<std::string>())) {
    if (!std::ranges::contains(kCompressions, extension)) continue;
    refuse(file, "is compressed with " + extension + ", which Crossway does not read",
           "export it again without compression");
  }
}

/// The library would cast any number to an index.
void check_indices(const Json& json, bool is_index = false) {
  constexpr auto kIndexKeys = std::to_array<std::string_view>(
      {"buffer", "bufferView", "byteOffset", "byteLength", "byteStride", "count", "componentType", "mode", "indices",
       "POSITION", "mesh", "scene", "children", "nodes"});
  if (is_index && json.is_number() && (json.get<double>() < 0 || json.get<double>() > std::numeric_limits<int>::max()))
    throw std::out_of_range("an index leads nowhere");
  if (!json.is_structured()) return;
  for (const auto& [key, value] : json.items()) {
    if (key != "extras" && key != "extensions")
      check_indices(value, json.is_array() ? is_index : std::ranges::contains(kIndexKeys, key));
  }
}

/// Returns where they start.
std::size_t append(std::string& data, std::string_view bytes) {
  const std::size_t start = data.size();
  if (start + bytes.size() > kLargestAsset) throw std::out_of_range("its parts come to more than 256 MB");
  data += bytes;
  pad(data, '\0');
  return start;
}

void gather_buffers(Gltf& gltf, std::string_view own_chunk, const UserFile& file) {
  std::vector<std::pair<std::size_t, std::size_t>> extents;
  for (const Json& buffer : gltf.json["buffers"]) {
    const std::string bytes =
        buffer.contains("uri") ? bytes_at(buffer["uri"], file, gltf.buffer_files) : std::string(own_chunk);
    extents.emplace_back(append(gltf.data, bytes), bytes.size());
  }
  for (Json& view : gltf.json["bufferViews"]) {
    const auto [start, size] = extents.at(view.at("buffer"));
    const std::size_t offset = view.value("byteOffset", std::size_t{0});
    part_of(std::string_view(gltf.data).substr(start, size), offset, view.at("byteLength"));
    view["buffer"] = 0;
    view["byteOffset"] = start + offset;
  }
}

void gather_images(Gltf& gltf, const UserFile& file) {
  if (!gltf.json.contains("images")) return;
  for (Json& image : gltf.json["images"]) {
    if (!image.contains("uri")) continue;
    const std::string uri = image["uri"];
    const std::string bytes = bytes_at(uri, file, gltf.image_files);
    if (media_type_of(bytes).empty()) {
      refuse(file, std::format("has a texture that is not PNG, JPEG or WebP: {:.60}", uri),
             "convert it to one of these");
    }
    Json& views = gltf.json["bufferViews"];
    image = {{"bufferView", views.size()}, {"mimeType", media_type_of(bytes)}};
    views.push_back({{"buffer", 0}, {"byteOffset", append(gltf.data, bytes)}, {"byteLength", bytes.size()}});
  }
}

}  // namespace

Gltf read_gltf(const UserFile& file) {
  const std::string bytes = read_bytes(file);
  const bool is_binary = bytes.starts_with("glTF") && word_at(bytes, 4) == 2;
  const std::string_view text = is_binary ? chunk_at(bytes, kHeader) : bytes;
  const std::size_t second = kHeader + kChunkHeader + text.size();
  if (text.contains("\"asset\"") && is_nested_beyond(text)) throw std::out_of_range("it is nested too deeply");
  Gltf gltf{.json = text.contains("\"asset\"") && !bytes.starts_with("glTF\1") ? Json::parse(text) : Json()};
  check_kind(gltf.json, file);
  check_indices(gltf.json);
  gather_buffers(gltf, is_binary && second < bytes.size() ? chunk_at(bytes, second) : "", file);
  gather_images(gltf, file);
  gltf.json["buffers"] = Json::array({{{"byteLength", gltf.data.size()}}});
  return gltf;
}

std::string Gltf::to_glb() const {
  std::string text = json.dump();
  pad(text, ' ');
  return "glTF" + word(2) + word(kHeader + (2 * kChunkHeader) + text.size() + data.size()) + word(text.size()) +
         "JSON" + text + word(data.size()) + std::string("BIN\0", 4) + data;
}

}  // namespace crossway::assets
