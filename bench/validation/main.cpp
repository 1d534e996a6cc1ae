// Makes the experiments of docs/validation.md in full, and prints the results as JSON.

#include <iostream>
#include <string_view>

#include "results.hpp"

int main(int count, char** arguments) try {
  const std::string_view part = count == 2 ? arguments[1] : "";
  if (part != "streets" && part != "cars") {
    std::cerr << "usage: validate streets|cars\n";
    return 2;
  }
  std::cout << (part == "cars" ? crossway::validation::measure_cars() : crossway::validation::measure_streets())
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
