// Each number of the manual's and the examples' scenarios, in turn, as something that it cannot be.

#include <filesystem>
#include <regex>

#include "core/disk.hpp"
#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

std::vector<std::string> sample_scenarios() {
  std::vector<std::string> samples;
  for (const char* folder : {CROSSWAY_SOURCE_DIR "/docs", CROSSWAY_SOURCE_DIR "/examples"}) {
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
      if (file.extension() == ".toml") samples.push_back(*content_of(file));
      if (file.extension() != ".md") continue;
      const std::string page = *content_of(file);
      for (std::size_t at = 0; (at = page.find("```toml\n", at)) != std::string::npos;) {
        at += 8;
        const std::string text = page.substr(at, page.find("```", at) - at);
        samples.push_back(text.contains("format =") ? text : std::string(kFourArms) + text);
      }
    }
  }
  return samples;
}

bool is_read(const std::string& text) {
  try {
    parse_scenario(text, "a name that is too long to be stored inline.toml");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

TEST(WrongValues, AreRefusedCleanlyWhereverTheyStand) {
  const std::regex number(R"((= \[*)-?[0-9.]+([,\] \n]))");
  int tried = 0;
  for (const std::string& sample : sample_scenarios()) {
    const std::string text = std::regex_replace(sample, std::regex("#.*"), "");
    if (!is_read(text)) continue;
    for (std::sregex_iterator each(text.begin(), text.end(), number); each != std::sregex_iterator(); ++each, ++tried) {
      const std::string wrong =
          text.substr(0, each->position()) + each->str(1) + "{ no = nan }" + each->str(2) + each->suffix().str();
      EXPECT_FALSE(is_read(wrong)) << wrong;
    }
  }
  EXPECT_GT(tried, 400);
}

TEST(WrongValues, ALetterOutsideQuotesIsNotTakenForASpace) {
  for (const char* letter : {"é", "あ", "ﻰ"}) {
    EXPECT_TRUE(refused([&] { four_arms(std::string(letter) + " = 1"); }, {"test.toml:5", "not valid TOML"}));
  }
}

}  // namespace
}  // namespace crossway::testing
