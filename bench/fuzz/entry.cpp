// What libFuzzer calls. `fuzz --target=NAME` chooses the reader.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>

#include "core/error.hpp"
#include "core/random.hpp"
#include "targets.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace crossway::fuzz {
namespace {

using Target = std::pair<std::string_view, void (*)(const Parts&)>;
constexpr auto kTargets = std::to_array<Target>({{"scenario", try_scenario},
                                                 {"sumo", try_sumo},
                                                 {"osm", try_osm},
                                                 {"counts", try_counts},
                                                 {"utdf", try_utdf},
                                                 {"log", try_event_log},
                                                 {"heightmap", try_heightmap},
                                                 {"snapshot", try_snapshot},
                                                 {"messages", try_messages}});
constexpr auto kAwkwardNumbers = std::to_array<std::string_view>(
    {"0",    "1",        "2",      "3",          "7",           "-1",         "0.001",
     "1e-9", "0.5",      "17",     "99",         "255",         "1000",       "65536",
     "1e6",  "99999999", "1e9",    "2147483647", "-2147483648", "4294967295", "9223372036854775807",
     "1e38", "1e308",    "-1e308", "nan",        "inf"});

Target& chosen() {
  static Target target;
  return target;
}

/// The stretch round `at` that has only these letters or, if `are_ends`, none of them.
std::pair<std::size_t, std::size_t> stretch(const std::string& text, std::size_t at, const char* letters,
                                            bool are_ends) {
  const std::size_t from = (are_ends ? text.find_last_of(letters, at) : text.find_last_not_of(letters, at)) + 1;
  const std::size_t to = are_ends ? text.find_first_of(letters, from) : text.find_first_not_of(letters, from);
  return {from, std::min(to, text.size()) - from};
}

/// Changes a whole number, word or line, which gets further into a reader than a changed byte does.
void mutate_text(std::string& text, Random& random) {
  const auto anywhere = [&] { return random.bits() % text.size(); };
  const std::uint64_t way = random.bits() % 6;
  if (const std::size_t digit = text.find_first_of("0123456789", anywhere()); way < 3 && digit != std::string::npos) {
    const auto [from, size] = stretch(text, digit, "0123456789.", false);
    text.replace(from, size, kAwkwardNumbers.at(random.bits() % kAwkwardNumbers.size()));
    return;
  }
  const char* const ends = way == 3 ? "\"',;=: \n[]{}<>" : "\n";
  const auto [from, size] = stretch(text, anywhere(), ends, true);
  const auto [other, other_size] = stretch(text, anywhere(), ends, true);
  if (way == 4) {
    text.erase(from, size + 1);
  } else {
    text.replace(from, way == 3 ? size : 0, text.substr(other, way == 3 ? other_size : other_size + 1));
  }
}

}  // namespace
}  // namespace crossway::fuzz

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  using namespace crossway::fuzz;
  for (const std::string_view argument : std::span(*arguments, *count)) {
    for (const Target& target : kTargets) {
      if (argument == "--target=" + std::string(target.first)) chosen() = target;
    }
  }
  if (chosen().second != nullptr) return 0;
  std::cerr << "give --target=NAME, as bench/fuzz.mjs does\n";
  std::_Exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace crossway::fuzz;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  auto parts = input | std::views::split(std::string_view("\n%%\n")) | std::ranges::to<Parts>();
  parts.resize(std::max<std::size_t>(parts.size(), 3));
  try {
    chosen().second(parts);
  } catch (const crossway::InputError&) {
    return 0;
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  crossway::Random random(seed);
  if (size == 0 || random.uniform() < 0.35) return LLVMFuzzerMutate(data, size, most);
  std::string text(data, data + size);
  crossway::fuzz::mutate_text(text, random);
  text.resize(std::min(text.size(), most));
  std::ranges::copy(text, data);
  return text.size();
}
// NOLINTEND(readability-identifier-naming)
