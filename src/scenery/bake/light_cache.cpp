// A file holds its key, the length of its content, and that content as a zlib stream, which has a checksum.

#include "scenery/bake/light_cache.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <format>
#include <fstream>
#include <random>
#include <vector>

namespace crossway::scenery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".light";
constexpr std::uint64_t kLargestFile = 64U << 20U;

struct Header {
  std::uint64_t key = 0;
  std::uint64_t length = 0;
};

const Bytef* data_of(std::string_view bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }
Bytef* room_in(std::string& bytes) { return reinterpret_cast<Bytef*>(bytes.data()); }

}  // namespace

LightCache::LightCache(fs::path folder, std::uintmax_t most_bytes)
    : folder_(std::move(folder)), most_bytes_(most_bytes) {}

fs::path LightCache::usual_folder() {
  for (const auto& [variable, within] :
       {std::pair{"XDG_CACHE_HOME", "crossway/light"}, {"HOME", ".cache/crossway/light"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && fs::path(value).is_absolute()) return fs::path(value) / within;
  }
  return {};
}

fs::path LightCache::path_of(std::uint64_t key) const { return folder_ / std::format("{:016x}{}", key, kExtension); }

std::optional<std::string> LightCache::load(std::uint64_t key) const {
  if (folder_.empty()) return std::nullopt;
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path_of(key), error);
  if (error || size < sizeof(Header) || size > kLargestFile) return std::nullopt;
  std::string file(size, '\0');
  if (!std::ifstream(path_of(key), std::ios::binary).read(file.data(), std::ssize(file))) return std::nullopt;
  Header header;
  std::memcpy(static_cast<void*>(&header), file.data(), sizeof header);
  if (header.key != key || header.length > kLargestFile) return std::nullopt;
  std::string bytes(header.length, '\0');
  uLongf length = header.length;
  const int result = uncompress(room_in(bytes), &length, data_of(file) + sizeof header, size - sizeof header);
  if (result != Z_OK || length != header.length) return std::nullopt;
  fs::last_write_time(path_of(key), fs::file_time_type::clock::now(), error);
  return bytes;
}

void LightCache::store(std::uint64_t key, std::string_view bytes) const {
  if (folder_.empty() || most_bytes_ == 0) return;
  std::error_code error;
  fs::create_directories(folder_, error);
  // Written under another name first, so that nobody reads half a file.
  const fs::path draft = folder_ / std::format("draft-{:08x}{}", std::random_device()(), kExtension);
  std::ofstream out(draft, std::ios::binary);
  if (!out) return;
  const Header header{.key = key, .length = bytes.size()};
  uLongf length = compressBound(bytes.size());
  std::string packed(length, '\0');
  const bool is_packed = compress2(room_in(packed), &length, data_of(bytes), bytes.size(), Z_BEST_SPEED) == Z_OK;
  out.write(reinterpret_cast<const char*>(&header), sizeof header).write(packed.data(), length);
  out.close();
  if (is_packed && out) fs::rename(draft, path_of(key), error);
  fs::remove(draft, error);
  trim();
}

void LightCache::trim() const {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (fs::directory_iterator each(folder_, error); each != fs::directory_iterator(); each.increment(error)) {
    if (each->path().extension() == kExtension) files.emplace_back(each->last_write_time(error), each->path());
  }
  std::ranges::sort(files, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [used, path] : files) {
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) continue;
    total += size;
    if (total > most_bytes_) fs::remove(path, error);
  }
}

}  // namespace crossway::scenery
