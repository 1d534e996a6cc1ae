#include "cli/program.hpp"

namespace crossway {
namespace {

class Exporting : public Program {
 protected:
  void expect_refused(const std::string& arguments, std::string_view words) {
    const Outcome outcome = shell("crossway export " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_TRUE(outcome.err.contains(words) && outcome.err.contains("fix: ")) << outcome.err;
  }
};

TEST_F(Exporting, RefusesToOverwriteWhatIsNoExport) {
  ASSERT_EQ(shell("mkdir mine && echo kept > mine/index.html").status, 0);
  const std::string scenario = read("site.toml");
  const std::set<std::string> before = files();
  expect_refused("site.toml", "--web FOLDER");
  expect_refused("site.toml --gltf site.toml", ".glb");
  expect_refused("site.toml --gltf absent/site.glb", "cannot be written");
  expect_refused("site.toml --web site.toml", "not a folder");
  expect_refused("site.toml --web mine", "would be overwritten");
  expect_refused("absent.toml --gltf site.glb", "absent.toml");
  EXPECT_EQ(files(), before);
  EXPECT_EQ(read("site.toml"), scenario);
  EXPECT_EQ(read("mine/index.html"), "kept\n");
}

}  // namespace
}  // namespace crossway
