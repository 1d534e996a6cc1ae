#include "cli/web_engine.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "cli/load.hpp"
#include "core/input_file.hpp"
#include "core/installation.hpp"

namespace crossway::cli {
namespace {

void build_in(const std::filesystem::path& checkout) {
  std::string script = checkout / "scripts/build-web";
  const std::array<char*, 2> arguments{script.data(), nullptr};
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, script.c_str(), nullptr, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error("the engine for web pages could not be built\n  fix: run " + script);
}

}  // namespace

std::map<std::string, std::string> web_engine_files() {
  if (const auto checkout = checkout_folder()) build_in(*checkout);
  const auto folder = installed("share/crossway/web");
  if (!folder) {
    throw std::runtime_error(
        "this installation has no engine for web pages\n"
        "  fix: run scripts/build-web in the checkout and install again, or use the archive or the conda package");
  }
  std::map<std::string, std::string> files;
  for (const std::string name : {"crossway.js", "crossway.wasm"})
    files["engine/" + name] = read_given_file(*folder / name, "installed engine", 64 * kMegabyte);
  return files;
}

}  // namespace crossway::cli
