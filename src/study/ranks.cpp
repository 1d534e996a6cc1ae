#include "study/ranks.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <format>
#include <initializer_list>
#include <stdexcept>

namespace crossway::study {
namespace {

/// The first of these variables that is set.
int number_in(std::initializer_list<const char*> variables, int least) {
  for (const char* const variable : variables) {
    const char* const text = std::getenv(variable);
    if (text == nullptr) continue;
    int number = least;
    std::from_chars(text, text + std::strlen(text), number);
    return std::max(least, number);
  }
  return least;
}

}  // namespace

Launch Launch::from_environment() {
  return {.rank = number_in({"PMI_RANK", "OMPI_COMM_WORLD_RANK"}, 0),
          .size = number_in({"PMI_SIZE", "OMPI_COMM_WORLD_SIZE"}, 1),
          .on_this_machine = number_in({"MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE"}, 1)};
}

std::unique_ptr<Ranks> join_ranks() {
  const Launch launch = Launch::from_environment();
  if (launch.size < 2) return nullptr;
  std::error_code ignored;  // Loading then fails.
  const auto file = std::filesystem::read_symlink("/proc/self/exe", ignored).replace_filename("crossway_mpi.so");
  // MPI loads parts of its own, which look for its symbols.
  void* const module = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const entry = module != nullptr ? dlsym(module, "crossway_start_mpi") : nullptr;
  if (entry == nullptr) {
    const char* const reason = dlerror();
    throw std::runtime_error(std::format(
        "the part of Crossway that uses MPI could not be loaded: {}\n"
        "  fix: build with MPICH installed and keep crossway_mpi.so beside the program, or leave mpirun out",
        reason != nullptr ? reason : file.string()));
  }
  std::unique_ptr<Ranks> ranks(reinterpret_cast<decltype(&crossway_start_mpi)>(entry)());
  if (ranks->size() != launch.size) {
    throw std::runtime_error(
        "this mpirun belongs to another MPI than the one that Crossway was built with\n"
        "  fix: use the mpirun of MPICH");
  }
  return ranks;
}

}  // namespace crossway::study
