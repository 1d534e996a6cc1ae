#pragma once

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <set>
#include <string>

#include "edit/files/scenario_file.hpp"

namespace crossway::edit::test {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using Names = std::set<std::string>;

inline std::string called(const std::string& name) { return "format = 1\n# Mine.\nname = \"" + name + "\"\n"; }

inline void put(const fs::path& file, const std::string& text) { std::ofstream(file, std::ios::binary) << text; }

inline Names names_in(const fs::path& folder) {
  Names names;
  for (const fs::path& file : fs::directory_iterator(folder)) names.insert(file.filename().string());
  return names;
}

inline void call(ScenarioFile& file, const std::string& name) {
  file.apply(Value::table({{"op", "set"}, {"ref", as_value(Ref{"site", ""})}, {"key", "name"}, {"value", name}}));
}

/// The two looks that a change needs.
inline void settle(ScenarioFile& file) {
  file.watch();
  file.watch();
}

/// The message, or nothing if it is not refused.
inline std::string refusal_of(const std::function<void()>& deed) {
  try {
    deed();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

/// While it lasts, no file can grow beyond a few bytes.
class FullDisk {
 public:
  FullDisk() : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit tight{.rlim_cur = 8, .rlim_max = usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit usual_{};
  void (*handler_)(int);
};

/// A scenario in a folder of its own, a folder to start in, and one for unsaved work.
class Files : public ::testing::Test {
 protected:
  Files() {
    fs::create_directory(home);
    fs::create_directory(folders.start);
    put(site, called("A"));
  }
  void TearDown() override { fs::remove_all(root); }

  static fs::path scratch() {
    std::string name = (fs::temp_directory_path() / "crossway-XXXXXX").string();
    return fs::canonical(mkdtemp(name.data()));
  }

  /// As an engine has it once Edit is open.
  [[nodiscard]] std::unique_ptr<ScenarioFile> open(const Origin& origin) const {
    auto file = std::make_unique<ScenarioFile>(origin, folders);
    file->recover();
    return file;
  }
  [[nodiscard]] std::unique_ptr<ScenarioFile> open() const { return open({.file = site}); }

  fs::path root = scratch();
  fs::path home = root / "home";
  fs::path site = home / "site.toml";
  Folders folders{.start = root / "start", .state = root / "state"};
};

}  // namespace crossway::edit::test
