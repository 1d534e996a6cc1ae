#pragma once

#include <gmock/gmock.h>

#include <string>

#include "cli/program.hpp"
#include "edit/value.hpp"

namespace crossway {

/// Cheap to run. Most of its traffic is on the road that gets less green.
inline const std::string kPoorCrossroads = R"(format = 1
run = { step = 0.5, duration = 600 }

[[junction]]
id = "centre"
arms = ["north", "east", "south", "west"]
arm_length = 120

# The timing that was found on the street.
[[signal]]
junction = "centre"
phases = [
  { movements = ["north", "south"], green = 15 }, # the main road
  { movements = ["east", "west"], green = 50 },
]

[[flow]]
id = "main"
from = "north"
to = "south"
per_hour = 700

[[flow]]
id = "side"
from = "east"
to = "west"
per_hour = 200
)";

/// The program, in a folder that has that as poor.toml.
class Study : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    write("poor.toml", kPoorCrossroads);
  }

  Outcome succeed(const std::string& script) {
    Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.err;
    return outcome;
  }

  void expect_refusal(const std::string& script, const std::string& words) {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, 2) << script;
    EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr(words), testing::HasSubstr("fix: "))) << script;
  }

  [[nodiscard]] edit::Value variant(const std::string& summary, std::size_t index) const {
    return edit::from_json(read(summary))["variants"].list().at(index);
  }

  /// The whole site's measures.
  [[nodiscard]] edit::Value measures(const std::string& summary, std::size_t index) const {
    return variant(summary, index)["rows"].list().at(0)["measures"];
  }
};

}  // namespace crossway
