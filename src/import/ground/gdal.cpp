#include "import/ground/gdal.hpp"

#include <dlfcn.h>
#include <gdal_frmts.h>

#include <array>
#include <atomic>
#include <stdexcept>
#include <utility>

#include "core/installation.hpp"

namespace crossway::ground {
namespace {

void* find_in(void* library, const char* name) {
  void* const symbol = library != nullptr ? dlsym(library, name) : nullptr;
  if (symbol != nullptr) return symbol;
  const char* const reason = dlerror();
  throw std::runtime_error("GDAL, which reads heightmaps, could not be loaded: " +
                           std::string(reason != nullptr ? reason : name) + ". Run ./run, or install Crossway again");
}

template <class Function>
Function* function_in(void* library, const char* name) {
  return reinterpret_cast<Function*>(find_in(library, name));
}

void* load() {
  const std::filesystem::path file = installed("lib/crossway/libgdal.so").value_or(CROSSWAY_GDAL_LIBRARY);
  void* const library = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
  function_in<decltype(CPLSetErrorHandler)>(
      library, "CPLSetErrorHandler")(function_in<decltype(CPLQuietErrorHandler)>(library, "CPLQuietErrorHandler"));
  function_in<decltype(CPLSetConfigOption)>(library, "CPLSetConfigOption")("GDAL_PAM_ENABLED", "NO");
  function_in<decltype(OSRSetPROJEnableNetwork)>(library, "OSRSetPROJEnableNetwork")(0);
  if (const auto projections = installed("share/crossway/proj")) {
    const std::array<const char*, 2> folders{projections->c_str(), nullptr};
    function_in<decltype(OSRSetPROJSearchPaths)>(library, "OSRSetPROJSearchPaths")(folders.data());
  }
  function_in<decltype(GDALRegister_GTiff)>(library, "GDALRegister_GTiff")();
  function_in<decltype(GDALRegister_PNG)>(library, "GDALRegister_PNG")();
  return library;
}

}  // namespace

void* gdal_symbol(const char* name) {
  static void* const library = load();
  return find_in(library, name);
}

MemoryFile::MemoryFile(std::string bytes, const std::string& extension) : bytes_(std::move(bytes)) {
  // GDAL remembers archives by name, so none is used twice.
  static std::atomic<int> count;
  name_ = "/vsimem/crossway/" + std::to_string(++count) + extension;
  auto* const data = reinterpret_cast<GByte*>(bytes_.data());
  CROSSWAY_GDAL(VSIFCloseL)(CROSSWAY_GDAL(VSIFileFromMemBuffer)(name_.c_str(), data, bytes_.size(), 0));
}

MemoryFile::~MemoryFile() { unlink_(name_.c_str()); }

}  // namespace crossway::ground
