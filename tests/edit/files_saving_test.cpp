#include <unistd.h>

#include "edit/files.hpp"
#include "edit/files/uploads.hpp"

namespace crossway::edit::test {
namespace {

using Saving = Files;
using Uploading = Files;

TEST_F(Saving, KeepsPermissionsAndLeavesNothingElse) {
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(site, mode);
  auto file = open();
  call(*file, "B");
  EXPECT_EQ(content_of(site), called("A"));
  file->save();
  EXPECT_EQ(content_of(site), called("B"));
  EXPECT_EQ(file->state(), (FileState{.name = "site.toml", .folder = home.string()}));
  EXPECT_EQ(fs::status(site).permissions(), mode);
  EXPECT_EQ(names_in(home), Names{"site.toml"});
  file.reset();
  EXPECT_EQ(names_in(folders.state / "unsaved"), Names{});
}

TEST_F(Saving, GoesThroughALink) {
  const fs::path link = folders.start / "link.toml";
  fs::create_symlink("../home/site.toml", link);
  const auto file = open({.file = link});
  call(*file, "B");
  file->save();
  EXPECT_TRUE(fs::is_symlink(link));
  EXPECT_EQ(content_of(site), called("B"));
}

TEST_F(Saving, MakesAFileThatWasOnlyNamed) {
  const auto file = open({.file = home / "later.toml"});
  call(*file, "B");
  EXPECT_FALSE(file->state().needs_name);
  file->save();
  EXPECT_EQ(content_of(home / "later.toml"), file->text());
}

TEST_F(Saving, OnAFullDiskLosesNothing) {
  const auto file = open();
  call(*file, "B");
  std::string refusal;
  {
    const FullDisk full;
    refusal = refusal_of([&] { file->save(); });
    call(*file, "C");
  }
  EXPECT_THAT(refusal, HasSubstr("make room"));
  EXPECT_THAT(file->state().trouble, HasSubstr("Save soon"));
  EXPECT_EQ(content_of(site), called("A"));
  EXPECT_EQ(names_in(home), Names{"site.toml"});
  file->save();
  EXPECT_EQ(content_of(site), called("C"));
  EXPECT_EQ(file->state().trouble, "");
}

TEST_F(Saving, ExplainsAFolderThatIsGone) {
  const auto file = open();
  call(*file, "B");
  fs::remove_all(home);
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("site.toml\" cannot be written"));
  EXPECT_TRUE(file->is_kept());
}

TEST_F(Saving, SparesAFileThatIsReadOnly) {
  if (geteuid() == 0) GTEST_SKIP() << "root may write to every file";
  fs::permissions(site, fs::perms::owner_read);
  const auto file = open();
  call(*file, "B");
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("cannot be written"));
  EXPECT_EQ(content_of(site), called("A"));
}

TEST_F(Saving, LooksAtTheDiskOnceMore) {
  const auto file = open();
  call(*file, "B");
  put(site, called("Theirs"));
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("changed on disk"));
  EXPECT_TRUE(file->state().has_conflict);
  EXPECT_FALSE(write_if_unchanged(site, "x", called("A")));
  EXPECT_FALSE(write_if_unchanged(site, "x", std::nullopt));
  EXPECT_EQ(content_of(site), called("Theirs"));
  EXPECT_EQ(names_in(home), Names{"site.toml"});
}

TEST_F(Saving, TakesOnlyAPlainNameThatIsFree) {
  put(home / "other.toml", "other");
  fs::create_symlink("../nowhere.toml", home / "dangling.toml");
  const auto file = open();
  call(*file, "B");
  for (const std::string& name : {std::string(), std::string(" "), std::string("../up"), (root / "whole").string(),
                                  std::string("a\\b"), std::string(".."), std::string("a\0b", 3), std::string(300, 'x'),
                                  std::string("other"), std::string("other.toml"), std::string("dangling")}) {
    EXPECT_THAT(refusal_of([&] { file->save_as(name); }), HasSubstr("fix: ")) << name;
  }
  file->save_as(" 路口 2.0 ");
  EXPECT_EQ(names_in(home), (Names{"dangling.toml", "other.toml", "site.toml", "路口 2.0.toml"}));
  EXPECT_EQ(names_in(root), (Names{"home", "start", "state"}));
  EXPECT_EQ(content_of(home / "other.toml"), "other");
  EXPECT_EQ(content_of(site), called("A"));
  call(*file, "C");
  file->save_as("路口 2.0");
  EXPECT_EQ(content_of(home / "路口 2.0.toml"), called("C"));
}

TEST_F(Saving, PutsAnExampleWhereTheProgramWasStarted) {
  const auto file = open({.file = site, .is_example = true});
  call(*file, "B");
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("new name"));
  file->save_as("site");
  EXPECT_EQ(content_of(site), called("A"));
  EXPECT_EQ(content_of(folders.start / "site.toml"), called("B"));
  EXPECT_EQ(file->state(), (FileState{.name = "site.toml", .folder = folders.start.string()}));
}

TEST_F(Saving, NeverGoesOverAnExample) {
  folders.start = home;
  const auto file = open({.file = site, .is_example = true});
  call(*file, "B");
  EXPECT_THAT(refusal_of([&] { file->save_as("site"); }), HasSubstr("already"));
  EXPECT_EQ(content_of(site), called("A"));
}

TEST_F(Saving, PutsAnImportBesideItsFile) {
  const std::string config = R"(<configuration><input><net-file value="a.net.xml"/></input></configuration>)";
  put(home / "a.sumocfg", config);
  put(home / "a.net.xml", R"(<net><edge id="e" from="a" to="b">
    <lane id="e_0" index="0" speed="10" length="100" shape="0,0 100,0"/></edge>
    <junction id="a" type="dead_end" x="0" y="0"/><junction id="b" type="dead_end" x="100" y="0"/></net>)");
  const auto file = open({.file = home / "a.sumocfg"});
  call(*file, "B");
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("new name"));
  file->save_as("a.sumocfg");
  EXPECT_EQ(content_of(home / "a.sumocfg"), config);
  const Scenario saved = open({.file = home / "a.sumocfg.toml"})->read();
  EXPECT_EQ(saved.name, "B");
  EXPECT_EQ(saved.roads.size(), 1U);
}

TEST_F(Saving, LeavesOverridesOut) {
  const auto file = open({.file = site, .overrides = {"run.seed=7"}});
  call(*file, "B");
  file->save();
  EXPECT_EQ(file->editor().model().scenario->run.seed, 7U);
  EXPECT_EQ(content_of(site), called("B"));
}

TEST_F(Uploading, TakesModelsAndPicturesUnderHarmlessNames) {
  EXPECT_EQ(upload_name("../..\\My \"house\" (2).GLB", "glTF"), "My-house-2.glb");
  EXPECT_EQ(upload_name("平面图.jpeg", "\xff\xd8"), "平面图.jpeg");
  EXPECT_EQ(upload_name("$.gltf", "\n {}"), "upload.gltf");
  EXPECT_THAT(refusal_of([] { upload_name("run.sh", "glTF"); }), HasSubstr("choose a .glb"));
  EXPECT_THAT(refusal_of([] { upload_name("a.png", "glTF"); }), HasSubstr("not a .png"));
  EXPECT_THAT(refusal_of([] { upload_name("a.gltf", ""); }), HasSubstr("not a .gltf"));
  EXPECT_THAT(refusal_of([] { upload_name("a.glb", std::string(kLargestUpload + 1, 'x')); }), HasSubstr("64 MB"));
}

TEST_F(Uploading, SavesThoseInUseAndOverwritesNothing) {
  put(home / "a.glb", "glTF of the user");
  const auto file = open();
  EXPECT_EQ(file->upload("a.glb", "glTF of the user"), "a.glb");
  EXPECT_EQ(file->upload("a.glb", "glTF 2"), "a-2.glb");
  EXPECT_EQ(file->upload("a.glb", "glTF 3"), "a-3.glb");
  EXPECT_EQ(file->upload("a.glb", "glTF 2"), "a-2.glb");
  call(*file, "a-3.glb");
  EXPECT_EQ(names_in(home), (Names{"a.glb", "site.toml"}));

  put(home / "a-3.glb", "glTF that came later");
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("a-3.glb"));
  EXPECT_EQ(content_of(home / "a-3.glb"), "glTF that came later");
  EXPECT_EQ(content_of(site), called("A"));

  fs::remove(home / "a-3.glb");
  file->save();
  EXPECT_EQ(names_in(home), (Names{"a.glb", "a-3.glb", "site.toml"}));
  EXPECT_EQ(content_of(home / "a-3.glb"), "glTF 3");
  put(home / "a-3.glb", "glTF exported again");
  call(*file, "a-3.glb");
  EXPECT_EQ(refusal_of([&] { file->save(); }), "");
}

}  // namespace
}  // namespace crossway::edit::test
