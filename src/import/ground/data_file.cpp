#include "import/ground/data_file.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <format>
#include <fstream>
#include <utility>
#include <vector>

#include "import/ground/gdal.hpp"

namespace crossway::ground {
namespace {

constexpr std::uintmax_t kMostBytes = std::uintmax_t{1} << 30U;

std::string lower_case_name(const std::string& path) {
  std::string name = std::filesystem::path(path).filename().string();
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return name;
}

bool is_heightmap(const std::string& entry) {
  const DataFile file{.name = lower_case_name(entry)};
  if (file.name.starts_with("._")) return false;  // macOS adds one of these for each file.
  return file.is_raw() || file.is_srtm() || file.name.ends_with(".png") || file.name.ends_with(".tif") ||
         file.name.ends_with(".tiff");
}

void take_bytes(DataFile& file, const std::string& gdal_name) {
  GByte* data = nullptr;
  vsi_l_offset size = 0;
  CROSSWAY_GDAL(CPLErrorReset)();
  const bool read = CROSSWAY_GDAL(VSIIngestFile)(nullptr, gdal_name.c_str(), &data, &size, kMostBytes) != 0;
  if (read) file.bytes.assign(reinterpret_cast<const char*>(data), size);
  CROSSWAY_GDAL(VSIFree)(data);
  if (read && CROSSWAY_GDAL(CPLGetLastErrorType)() < CE_Failure) return;
  file.refuse("cannot be unpacked: it is damaged, has a password, or holds over 1 GB", "copy or compress it again");
}

void unzip(DataFile& file) {
  const MemoryFile archive(std::move(file.bytes), ".zip");
  const std::string folder = "/vsizip/" + archive.name() + "/";
  char** const entries = CROSSWAY_GDAL(VSIReadDirRecursive)(folder.c_str());
  if (entries == nullptr) file.refuse("is a damaged or empty zip file", "copy or compress it again");
  std::vector<std::string> found(entries, entries + CROSSWAY_GDAL(CSLCount)(entries));
  CROSSWAY_GDAL(CSLDestroy)(entries);
  std::erase_if(found, [](const std::string& entry) { return !is_heightmap(entry); });
  if (found.empty()) file.refuse("holds no .png, .raw, .tif or .hgt file", "name an archive of one heightmap");
  if (found.size() > 1) {
    file.refuse(std::format(R"(holds {} heightmaps, such as "{}" and "{}")", found.size(), found[0], found[1]),
                "unpack the one that you want, and name that");
  }
  file.name = lower_case_name(found.front());
  take_bytes(file, folder + found.front());
}

void gunzip(DataFile& file) {
  const MemoryFile archive(std::move(file.bytes), ".gz");
  file.name = std::filesystem::path(file.name).stem().string();
  take_bytes(file, "/vsigzip/" + archive.name());
}

}  // namespace

bool DataFile::is_raw() const { return name.ends_with(".raw") || name.ends_with(".r16"); }

std::string DataFile::describe(std::string_view cause) const { return std::format("heightmap \"{}\" {}", path, cause); }

void DataFile::refuse(std::string_view cause, std::string_view fix) const {
  throw InputError(named_at, describe(cause), fix);
}

DataFile read_data_file(const std::string& path, const Source& named_at) {
  DataFile file{.path = path, .name = lower_case_name(path), .named_at = named_at};
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error)
    file.refuse("cannot be read: " + error.message(), "check the path, which starts from the scenario's folder");
  if (size > kMostBytes) file.refuse("is larger than 1 GB", "cut out the part that you need");
  file.bytes.resize(size);
  if (!std::ifstream(path, std::ios::binary).read(file.bytes.data(), static_cast<std::streamsize>(size))) {
    file.refuse("cannot be read", "check that you may read it");
  }
  if (size == 0) file.refuse("is empty", "copy or export it again");
  if (file.name.ends_with(".zip")) {
    unzip(file);
  } else if (file.name.ends_with(".gz")) {
    gunzip(file);
  }
  return file;
}

}  // namespace crossway::ground
