#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "import/load.hpp"

namespace crossway {

/// A SUMO scenario in a folder of its own: the T junction of data/, and whatever a test adds or changes.
class SumoFiles : public ::testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(folder);
    network =
        (std::ostringstream() << std::ifstream(CROSSWAY_SOURCE_DIR "/tests/import/data/tee.net.xml").rdbuf()).str();
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void write(const std::string& name, const std::string& text) const { std::ofstream(folder / name) << text; }

  void change_network(const std::string& from, const std::string& to) {
    ASSERT_TRUE(network.contains(from)) << from;
    for (std::size_t at = 0; (at = network.find(from, at)) != std::string::npos; at += to.size()) {
      network.replace(at, from.size(), to);
    }
  }

  /// The routes start on line 2 of their file.
  Scenario load(const std::string& routes = "") {
    write("tee.net.xml", network);
    write("tee.add.xml", "<additional>\n" + additions + "</additional>");
    write("tee.rou.xml", "<routes>\n" + routes + "</routes>");
    write("tee.sumocfg", R"(<configuration><net-file value="tee.net.xml"/><route-files value="tee.rou.xml"/>)"
                         R"(<additional-files value="tee.add.xml"/>)" +
                             options + "</configuration>");
    return load_scenario(folder / "tee.sumocfg");
  }

  ::testing::AssertionResult is_refused(const std::string& routes, const std::string& expected) {
    try {
      load(routes);
    } catch (const InputError& error) {
      if (std::string(error.what()).contains(expected)) return ::testing::AssertionSuccess();
      return ::testing::AssertionFailure() << error.what();
    }
    return ::testing::AssertionFailure() << "it was accepted";
  }

  std::filesystem::path folder = std::filesystem::temp_directory_path() / ("crossway-sumo-" + std::to_string(getpid()));
  std::string network;
  std::string additions;
  std::string options;
};

}  // namespace crossway
