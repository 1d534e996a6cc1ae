#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "edit/bench.hpp"
#include "edit/text/toml_text.hpp"
#include "scenario/toml/node.hpp"

namespace crossway::edit {
namespace {

using ::testing::HasSubstr;

KeyPath at(std::string_view key) { return KeyPath().along(key); }

std::string after(std::string text, std::string_view key, std::string_view json, bool inserts = false) {
  TomlText toml(std::move(text));
  toml.set(at(key), from_json(json), inserts);
  return toml.text();
}

TEST(TomlText, RewritesOnlyTheValueThatDiffers) {
  EXPECT_EQ(after("a  =  [ 1.50, 0x10,1_000 ] # why\n", "a", "[1.5, 17, 1000]"), "a  =  [ 1.50, 17,1_000 ] # why\n");
  EXPECT_EQ(after("run = { start = 07:30:00, b = 'x' }", "run", R"({"start": 3600, "b": "x"})"),
            "run = { start = 01:00:00, b = 'x' }");
}

TEST(TomlText, AddsAKeyWhereItsTableIsWritten) {
  EXPECT_EQ(after("[a]\nx = 1 # one\n\n# next\n[b]\n", "a.y", "2"), "[a]\nx = 1 # one\ny = 2\n\n# next\n[b]\n");
  EXPECT_EQ(after("run.step = 1\nname = 'n'\n", "run.seed", "2"), "run.step = 1\nrun.seed = 2\nname = 'n'\n");
  EXPECT_EQ(after("a = { x = 1 }\n", "a.y", "true"), "a = { x = 1, y = true }\n");
  EXPECT_EQ(after("f = 1\n[a.b]\nx = 1\n", "a.c.x", "2"), "f = 1\n[a.b]\nx = 1\n\n[a.c]\nx = 2\n");
  EXPECT_EQ(after("f = 1", "name", R"("a\"b\n")"), "f = 1\nname = \"a\\\"b\\u000A\"\n");
}

TEST(TomlText, PutsAnEntryBesideItsKind) {
  EXPECT_EQ(after("[[a]]\nx = 1\n\n# Bs\n\n[[b]]\n", "a.1", R"({"x": 2})"),
            "[[a]]\nx = 1\n\n[[a]]\nx = 2\n\n# Bs\n\n[[b]]\n");
  EXPECT_EQ(after("f = 1\n", "a.0", R"({"x": [1, 2]})"), "f = 1\n\n[[a]]\nx = [1, 2]\n");
}

TEST(TomlText, KeepsTheCommentsOfAListsOtherItems) {
  const std::string list = "p = [\n  [0, 0], # gate\n  [5, 0], # well\n  [9, 0] # door\n]\n";
  EXPECT_EQ(after(list, "p.1", "null"), "p = [\n  [0, 0], # gate\n  [9, 0] # door\n]\n");
  EXPECT_EQ(after(list, "p.1", "[2, 2]", true),
            "p = [\n  [0, 0], # gate\n  [2, 2],\n  [5, 0], # well\n  [9, 0] # door\n]\n");
  EXPECT_EQ(after(list, "p", "[[5, 0], [9, 0], [9, 9]]"), "p = [\n  [5, 0], # well\n  [9, 0], # door\n  [9, 9]\n]\n");
}

TEST(TomlText, ItemsThatChangePlacesTakeTheirCommentsAlong) {
  EXPECT_EQ(
      after("p = [\n  [0, 0], # gate\n  # old\n  [5, 1.0],\n  [9, 0] # door\n]\n", "p", "[[9, 0], [5, 1], [0, 0]]"),
      "p = [\n  [9, 0], # door\n  # old\n  [5, 1.0],\n  [0, 0] # gate\n]\n");
  EXPECT_EQ(after("p = [[0, 1e1], [2, 3]]", "p", "[[2, 3], [0, 10]]"), "p = [[2, 3], [0, 1e1]]");
}

TEST(TomlText, KeepsLineEndsAndAByteOrderMark) {
  EXPECT_EQ(after("\xEF\xBB\xBF[a]\r\nx = 1\r\n", "b.y", "2"), "\xEF\xBB\xBF[a]\r\nx = 1\r\n\r\n[b]\r\ny = 2\r\n");
}

constexpr std::string_view kAwkward = R"toml(# top
"quoted key" = '''
[not a heading] # nor a comment
'''
dotted . a = 1
dotted.'b c'.d = """x\"""""
when = 1979-05-27 07:32:00
inline = { p.q = 1, r = [ 1,2 , # two
   3 ], p.s = {} }
empty = [ # nothing
]
[[list]] # first
  id = "a"
  [list.sub]
  x = -1e3
[other.deep]
y = [[1, 2], [3, 4],]
[[list.inner]]
z = true
[[list.inner]]
[[list]]
id = "b"
[other]
last = +1)toml";

class Fuzzer {
 public:
  explicit Fuzzer(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  Value value(int depth) {
    const std::size_t form = below(depth > 0 ? 5 : 3);
    if (form == 0) return static_cast<double>(below(40)) / 4;
    if (form == 1) return below(2) == 0;
    if (form == 2) return std::string("] # \"'\\\n").substr(below(8));
    Value made = form == 3 ? Value(Value::List{}) : Value::table();
    for (std::size_t count = below(4); count > 0; --count) {
      if (form == 3) made.list().push_back(value(depth - 1));
      if (form == 4) made.put(key(), value(depth - 1));
    }
    return made;
  }

  KeyPath path(const Value& root) {
    KeyPath path;
    for (const Value* here = &root; here->is_table() || here->is_list(); here = &path.in(root)) {
      if (!path.steps.empty() && below(4) == 0) break;
      const std::size_t size = here->is_list() ? here->list().size() : here->members().size();
      const std::size_t index = below(size + 1);
      path = here->is_list() ? path / index : path / (index < size ? here->members()[index].first : key());
    }
    return path;
  }

 private:
  std::string key() { return std::array{"k", "l", "two words", "d.e"}.at(below(4)); }

  std::mt19937 random_;
};

/// Tables and lists that have no text of their own go with their last member.
Value without_empties(const Value& value) {
  Value kept;
  if (value.is_list()) {
    for (const Value& item : value.list()) kept.list().push_back(without_empties(item));
  } else if (value.is_table()) {
    for (const auto& [key, member] : value.members()) kept.put(key, without_empties(member));
  } else {
    kept = value;
  }
  return kept;
}

TEST(TomlText, AnyChangeLeavesValidTomlThatSaysWhatWasAsked) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    Fuzzer fuzzer(seed);
    TomlText toml(seed % 4 == 0 ? test::text_of(test::example_file("four-phase")) : std::string(kAwkward));
    for (int step = 0; step < 12; ++step) {
      const std::string before = toml.text();
      const KeyPath path = fuzzer.path(toml.root());
      const Value value = fuzzer.below(3) == 0 ? Value() : fuzzer.value(2);
      const bool inserts = fuzzer.below(2) == 0;
      Value wanted = toml.root();
      put_at(wanted, path, value, inserts);
      toml.set(path, value, inserts);
      SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + before + "\n-----\n" + toml.text());
      ASSERT_NO_THROW(scenario::parse_document(toml.text(), "fuzz"));
      ASSERT_TRUE(without_empties(TomlText(toml.text()).root()) == without_empties(wanted)) << to_json(wanted);
    }
  }
}

TEST(Document, AnArmBecomesATableWhenItIsGivenAKey) {
  Document document("[[junction]]\nid = \"x\"\narms = [\"north\", \"south\"] # two\n");
  const KeyPath arm = document.path_of("road", "south");
  EXPECT_EQ(document.get(arm / "id").text(), "south");
  document.set(arm / "lanes", 2);
  EXPECT_THAT(document.text(), HasSubstr(R"(arms = ["north", { id = "south", lanes = 2 }] # two)"));
}

TEST(Document, AFreshIdIsNotOneThatAnEntryHasByDefault) {
  const Document document("[[footpath]]\n[[footpath]]\n[[footpath]]\nid = \"footpath2\"\n");
  EXPECT_EQ(document.fresh_id("footpath"), "footpath3");
  EXPECT_THAT(document.ids("footpath"), ::testing::ElementsAre("#0", "#1", "footpath2"));
  EXPECT_EQ(document.find("footpath", "#1"), KeyPath("footpath") / 1);
  EXPECT_FALSE(document.find("footpath", "#3"));
}

}  // namespace
}  // namespace crossway::edit
