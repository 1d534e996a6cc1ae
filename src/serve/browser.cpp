#include "serve/browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <thread>

namespace crossway::serve {
namespace {

#ifdef __APPLE__
constexpr std::array kOpeners{"open"};
#else
constexpr std::array kOpeners{"xdg-open", "wslview", "sensible-browser"};
#endif

std::optional<pid_t> spawn(std::string program, std::string& argument) {
  // The browser outlives us, so it gets neither our terminal's Ctrl-C nor our standard streams.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
  }
  const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  return error == 0 ? std::optional(child) : std::nullopt;
}

}  // namespace

bool open_in_browser(std::string url) {
  for (const char* opener : kOpeners) {
    if (const auto child = spawn(opener, url)) {
      std::thread([id = *child] { waitpid(id, nullptr, 0); }).detach();
      return true;
    }
  }
  return false;
}

}  // namespace crossway::serve
