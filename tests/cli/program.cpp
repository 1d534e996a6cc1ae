#include "cli/program.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace crossway {

namespace fs = std::filesystem;

::testing::AssertionResult fails(const Outcome& outcome, int status, const std::string& message) {
  if (outcome.status == status && outcome.out.empty() && outcome.err.contains(message) &&
      outcome.err.contains("fix: ")) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "status " << outcome.status << '\n' << outcome.out << outcome.err;
}

void Program::SetUp() {
  std::string name = (fs::temp_directory_path() / "crossway-XXXXXX").string();
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder_ = fs::path(name) / "work";
  fs::create_directory(folder_);
  fs::copy_file(CROSSWAY_SOURCE_DIR "/examples/crossroads.toml", folder_ / "site.toml");
}

void Program::TearDown() { fs::remove_all(folder_.parent_path()); }

Outcome Program::shell(const std::string& script) {
  std::array<std::string, 5> words{
      "bash", "-c", "cd \"$0\"; PATH=$1:$PATH; export XDG_STATE_HOME=$0/../state; exec >../out 2>../err\n" + script,
      folder_.string(), CROSSWAY_PROGRAM_DIR};
  const std::array<char*, 6> argv{words[0].data(), words[1].data(), words[2].data(), words[3].data(), words[4].data()};
  pid_t child = 0;
  int status = -1;
  if (posix_spawnp(&child, "bash", nullptr, nullptr, argv.data(), environ) == 0) waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string Program::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(folder_ / name).rdbuf();
  return text.str();
}

void Program::write(const std::string& name, const std::string& text) const { std::ofstream(folder_ / name) << text; }

std::set<std::string> Program::files() const {
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder_)) names.insert(entry.path().filename().string());
  return names;
}

}  // namespace crossway
