#include "edit/files.hpp"

namespace crossway::edit::test {
namespace {

using Recovering = Files;
using Watching = Files;

TEST_F(Recovering, BringsWorkBackAsOneStep) {
  call(*open(), "B");
  const auto file = open({.file = home / ".." / "home" / "site.toml"});
  EXPECT_EQ(file->text(), called("B"));
  EXPECT_EQ(file->state(),
            (FileState{.name = "site.toml", .folder = home.string(), .is_dirty = true, .is_recovered = true}));
  file->undo();
  EXPECT_EQ(file->text(), called("A"));
  EXPECT_FALSE(file->state().is_recovered);
}

TEST_F(Recovering, LastsUntilTheWorkIsSavedOrReverted) {
  call(*open(), "B");
  EXPECT_EQ(ScenarioFile({.file = site}, folders).text(), called("A"));
  EXPECT_EQ(open()->text(), called("B"));
  open()->revert();
  EXPECT_EQ(open()->text(), called("A"));
  call(*open(), "C");
  open()->save_as("copy");
  EXPECT_EQ(open()->text(), called("A"));
  EXPECT_EQ(names_in(folders.state / "unsaved"), Names{});
}

TEST_F(Recovering, FollowsANewName) {
  {
    const auto file = open({});
    call(*file, "B");
    file->save_as("mine");
    call(*file, "C");
  }
  EXPECT_EQ(open({})->text(), kEmptyScenario);
  const auto file = open({.file = folders.start / "mine.toml"});
  EXPECT_EQ(file->read().name, "C");
  EXPECT_FALSE(file->state().has_conflict);
}

TEST_F(Recovering, IsAConflictIfTheFileHasChanged) {
  call(*open(), "B");
  put(site, called("Theirs"));
  EXPECT_TRUE(open()->state().has_conflict);
  EXPECT_THAT(refusal_of([&] { open()->save(); }), HasSubstr("changed on disk"));
  open()->keep();
  open()->save();
  EXPECT_EQ(content_of(site), called("B"));
}

TEST_F(Recovering, KeepsTheWorkOfTwoEnginesApart) {
  {
    const auto first = open();
    call(*first, "First");
    const auto second = open();
    EXPECT_EQ(second->text(), called("A"));
    call(*second, "Second");
    open()->revert();
  }
  const auto one = open();
  const auto other = open();
  EXPECT_EQ((Names{one->text(), other->text()}), (Names{called("First"), called("Second")}));
  one->save();
  EXPECT_THAT(refusal_of([&] { other->save(); }), HasSubstr("changed on disk"));
}

TEST_F(Recovering, LeavesWorkThatCannotBeLoadedWhereItIs) {
  call(*open(), "B");
  const fs::path draft = fs::directory_iterator(folders.state / "unsaved")->path() / "draft.toml";
  put(draft, "format = 99\n");
  const auto file = open();
  EXPECT_THAT(file->state().trouble, HasSubstr(draft.string()));
  call(*file, "C");
  file->save();
  EXPECT_EQ(content_of(draft), "format = 99\n");
}

TEST_F(Recovering, SaysWhenThereIsNowhereToKeepWork) {
  for (const fs::path& state : {fs::path(), site}) {
    folders.state = state;
    const auto file = open();
    call(*file, "B");
    EXPECT_EQ(file->text(), called("B"));
    EXPECT_THAT(file->state().trouble, HasSubstr("XDG_STATE_HOME"));
  }
}

TEST_F(Watching, CostsNoEditorUntilTheFileChanges) {
  ScenarioFile file({.file = site}, folders);
  settle(file);
  EXPECT_FALSE(file.has_editor());
  put(site, called("Theirs"));
  settle(file);
  EXPECT_EQ(file.text(), called("Theirs"));
  EXPECT_FALSE(fs::exists(folders.state));
}

TEST_F(Watching, ReloadsAsAStepThatCanBeUndone) {
  const auto file = open();
  put(home / "new", called("Theirs"));
  fs::rename(home / "new", site);
  settle(*file);
  EXPECT_EQ(file->text(), called("Theirs"));
  EXPECT_FALSE(file->state().is_dirty);
  file->undo();
  EXPECT_EQ(file->text(), called("A"));
  EXPECT_TRUE(file->state().is_dirty);
  EXPECT_FALSE(file->state().has_conflict);
}

TEST_F(Watching, WaitsForAFileThatIsBeingWritten) {
  const auto file = open();
  const FileState calm = file->state();
  fs::remove(site);
  file->watch();
  for (const std::size_t size : {0U, 5U, 11U, 25U}) {
    put(site, called("Theirs").substr(0, size));
    file->watch();
    EXPECT_EQ(file->state(), calm);
    EXPECT_EQ(file->text(), called("A"));
  }
  put(site, called("Theirs"));
  settle(*file);
  EXPECT_EQ(file->text(), called("Theirs"));
}

TEST_F(Watching, KeepsTheLastGoodTextAndSparesTheBadOne) {
  const auto file = open();
  put(site, "format = 1\nnme = 2\n");
  settle(*file);
  EXPECT_THAT(file->state().trouble, HasSubstr("site.toml:2"));
  EXPECT_FALSE(file->state().has_conflict);
  EXPECT_THAT(refusal_of([&] { file->save(); }), HasSubstr("changed on disk"));
  EXPECT_THAT(refusal_of([&] { file->revert(); }), HasSubstr("nme"));
  EXPECT_EQ(file->text(), called("A"));
  call(*file, "B");
  EXPECT_TRUE(file->state().has_conflict);
  put(site, called("A"));
  settle(*file);
  EXPECT_EQ(file->state(), (FileState{.name = "site.toml", .folder = home.string(), .is_dirty = true}));
}

TEST_F(Watching, SavesAFileThatWasDeleted) {
  const auto file = open();
  fs::remove(site);
  settle(*file);
  EXPECT_THAT(file->state().trouble, HasSubstr("gone"));
  file->save();
  EXPECT_EQ(content_of(site), called("A"));
  EXPECT_EQ(file->state().trouble, "");
}

TEST_F(Watching, LetsTheUserChoose) {
  const auto file = open();
  call(*file, "Mine");
  put(site, called("Theirs"));
  settle(*file);
  EXPECT_EQ(file->text(), called("Mine"));
  file->undo();
  EXPECT_TRUE(file->state().has_conflict);
  file->redo();
  file->keep();
  EXPECT_FALSE(file->state().has_conflict);
  EXPECT_EQ(content_of(site), called("Theirs"));

  put(site, called("Theirs again"));
  settle(*file);
  EXPECT_TRUE(file->state().has_conflict);
  file->revert();
  EXPECT_EQ(file->text(), called("Theirs again"));
  EXPECT_EQ(file->state(), (FileState{.name = "site.toml", .folder = home.string()}));
  file->undo();
  EXPECT_EQ(file->text(), called("Mine"));
}

TEST_F(Watching, RefusesWhatTheTrialRefuses) {
  ScenarioFile file({.file = site}, folders, [](const Model& model) {
    if (model.scenario->name != "A") refuse("no world can be made of it", "call it A");
  });
  put(site, called("Theirs"));
  settle(file);
  EXPECT_THAT(file.state().trouble, HasSubstr("no world"));
  EXPECT_THAT(refusal_of([&] { call(file, "B"); }), HasSubstr("no world"));
  EXPECT_EQ(file.text(), called("A"));
}

}  // namespace
}  // namespace crossway::edit::test
