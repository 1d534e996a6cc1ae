#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <set>
#include <string>

namespace crossway {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// With that status, nothing on standard output, and an error that has the message and a fix.
::testing::AssertionResult fails(const Outcome& outcome, int status, const std::string& message);

/// Drives the real program from a shell, in an empty folder that holds a copy of the crossroads as site.toml.
class Program : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  Outcome shell(const std::string& script);
  [[nodiscard]] std::string read(const std::string& name) const;
  void write(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::set<std::string> files() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace crossway
