// Makes one of the runs of docs/robustness.md, and prints its results as JSON.

#include <iostream>
#include <string>
#include <vector>

#include "import/load.hpp"
#include "trials.hpp"

int main(int count, char** arguments) try {
  using namespace crossway;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() < 2 || (words[0] != "sweep" && words[0] != "soak" && words[0] != "drain")) {
    std::cerr << "usage: endure sweep SEED\n       endure soak|drain SCENARIO [KEY=VALUE...]\n";
    return 2;
  }
  if (words[0] == "sweep") {
    std::cout << endurance::sweep(std::stoull(words[1])) << '\n';
    return 0;
  }
  const Scenario scenario = load_scenario(words[1], std::span(words).subspan(2));
  std::cout << (words[0] == "soak" ? endurance::soak(scenario) : endurance::drain(scenario)) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
