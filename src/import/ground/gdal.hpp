#pragma once

// GDAL is large and slow to load, so the program is not linked to it: it is loaded when a file first needs it.
// It gets two drivers, and sees only bytes that we have read. So no name or content of a file can make it open another
// file or the network, and it writes nothing to disk.

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include <string>

namespace crossway::ground {

/// Loads GDAL if need be, and finds one of its C functions.
void* gdal_symbol(const char* name);

/// One of GDAL's functions, as in `CROSSWAY_GDAL(GDALClose)(dataset)`.
#define CROSSWAY_GDAL(function) (reinterpret_cast<decltype(&(function))>(::crossway::ground::gdal_symbol(#function)))

/// Bytes that GDAL can open by name.
class MemoryFile {
 public:
  explicit MemoryFile(std::string bytes, const std::string& extension = "");
  ~MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string bytes_;
  std::string name_;
  decltype(&VSIUnlink) unlink_ = CROSSWAY_GDAL(VSIUnlink);
};

}  // namespace crossway::ground
