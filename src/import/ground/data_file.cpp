#include "import/ground/data_file.hpp"

#include <filesystem>
#include <format>
#include <utility>
#include <vector>

#include "core/input_file.hpp"
#include "core/text.hpp"
#include "import/ground/gdal.hpp"
#include "import/gzip.hpp"

namespace crossway::ground {
namespace {

constexpr std::size_t kMostBytes = 1024 * kMegabyte;
constexpr std::size_t kMostUnpacked = 512 * kMegabyte;

std::string lower_case_name(const std::string& path) {
  return in_lower_case(std::filesystem::path(path).filename().string());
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
  const bool read = CROSSWAY_GDAL(VSIIngestFile)(nullptr, gdal_name.c_str(), &data, &size, kMostUnpacked) != 0;
  if (read) file.bytes.assign(reinterpret_cast<const char*>(data), size);
  CROSSWAY_GDAL(VSIFree)(data);
  if (read && CROSSWAY_GDAL(CPLGetLastErrorType)() < CE_Failure) return;
  file.refuse("cannot be unpacked: it is damaged, has a password, or holds over 512 MB", "copy or compress it again");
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

}  // namespace

bool DataFile::is_raw() const { return name.ends_with(".raw") || name.ends_with(".r16"); }

std::string DataFile::describe(std::string_view cause) const { return std::format("heightmap \"{}\" {}", path, cause); }

void DataFile::refuse(std::string_view cause, std::string_view fix) const {
  throw InputError(named_at, describe(cause), fix);
}

DataFile read_data_file(const std::string& path, const Source& named_at) {
  DataFile file{.path = path, .name = lower_case_name(path), .named_at = named_at};
  if (file.name.ends_with(".gz")) {
    file.name = std::filesystem::path(file.name).stem().string();
    file.bytes = GzipStream(path, named_at).read_rest(kMostUnpacked);
  } else {
    file.bytes = read_named_file(path, named_at, kMostBytes);
  }
  if (file.bytes.empty()) file.refuse("is empty", "copy or export it again");
  if (file.name.ends_with(".zip")) unzip(file);
  return file;
}

}  // namespace crossway::ground
