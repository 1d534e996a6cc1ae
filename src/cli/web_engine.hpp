#pragma once

#include <map>
#include <string>

namespace crossway::cli {

/// The engine as WebAssembly, by its files' paths in a page's folder. A checkout builds it first, if need be.
std::map<std::string, std::string> web_engine_files();

}  // namespace crossway::cli
