// libcrossway itself needs only the C library. It loads the engine at the first call, and hands each call to the
// engine's function of the same name. So a processor that is too old gets an error and not a crash, and a host links to
// nothing that could clash with its own libraries.

#include <crossway.h>
#include <dlfcn.h>

#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "core/processor.hpp"

namespace {

struct Engine {
  void* library = nullptr;
  std::array<char, 1024> fault{};
};

// Found when this library is loaded, since the name that it was loaded by may be relative.
const std::array<char, PATH_MAX> kOwnFile = [] {
  std::array<char, PATH_MAX> file{};
  Dl_info own{};
  if (dladdr(&kOwnFile, &own) == 0 || realpath(own.dli_fname, file.data()) == nullptr) file.front() = '\0';
  return file;
}();

Engine load_engine() {
  Engine engine;
  if (!crossway::is_processor_fit()) {
    std::memcpy(engine.fault.data(), crossway::kProcessorTooOld.data(), crossway::kProcessorTooOld.size());
    return engine;
  }
  const char* const name = std::strrchr(kOwnFile.data(), '/');
  std::array<char, PATH_MAX + 64> file{};
  std::snprintf(file.data(), file.size(), "%.*s/crossway/libcrossway_engine.so",
                static_cast<int>(name != nullptr ? name - kOwnFile.data() : 0), kOwnFile.data());
  engine.library = dlopen(file.data(), RTLD_NOW | RTLD_LOCAL);
  if (engine.library == nullptr) {
    std::snprintf(engine.fault.data(), engine.fault.size(),
                  "Crossway's engine could not be loaded: %s\n  fix: keep the folder crossway beside libcrossway.so",
                  dlerror());
  }
  return engine;
}

const Engine& engine() {
  static const Engine kEngine = load_engine();
  return kEngine;
}

template <auto Like>
auto find(const char* name) {
  return engine().library != nullptr ? reinterpret_cast<decltype(Like)>(dlsym(engine().library, name)) : nullptr;
}

template <auto Like>
CwResult forward(const char* name, auto... arguments) {
  static const auto kFunction = find<Like>(name);
  return kFunction != nullptr ? kFunction(arguments...) : CW_UNAVAILABLE;
}

}  // namespace

const char* cw_version() { return CROSSWAY_VERSION; }

const char* cw_last_error() {
  const auto function = find<cw_last_error>(__func__);
  return function != nullptr ? function() : engine().fault.data();
}

CwOptions cw_default_options() { return {.step = -1, .duration = -1, .demand_scale = -1, .seed = -1, .threads = -1}; }

CwResult cw_load(const char* path, const CwOptions* options, CwWorld* world) {
  return forward<cw_load>(__func__, path, options, world);
}
CwResult cw_destroy(CwWorld world) { return forward<cw_destroy>(__func__, world); }
CwResult cw_step(CwWorld world, uint64_t ticks) { return forward<cw_step>(__func__, world, ticks); }
CwResult cw_status(CwWorld world, CwStatus* status) { return forward<cw_status>(__func__, world, status); }
CwResult cw_state_hash(CwWorld world, uint64_t* hash) { return forward<cw_state_hash>(__func__, world, hash); }
CwResult cw_read_poses(CwWorld world, CwPose* poses, size_t capacity, size_t* count) {
  return forward<cw_read_poses>(__func__, world, poses, capacity, count);
}
CwResult cw_read_lights(CwWorld world, CwLight* lights, size_t capacity, size_t* count) {
  return forward<cw_read_lights>(__func__, world, lights, capacity, count);
}
CwResult cw_take_events(CwWorld world, CwEvent* events, size_t capacity, size_t* count) {
  return forward<cw_take_events>(__func__, world, events, capacity, count);
}
CwResult cw_text(CwWorld world, CwText which, const char** text) {
  return forward<cw_text>(__func__, world, which, text);
}
CwResult cw_name(CwWorld world, CwNamed what, uint64_t id, const char** name) {
  return forward<cw_name>(__func__, world, what, id, name);
}
CwResult cw_set_demand(CwWorld world, double scale) { return forward<cw_set_demand>(__func__, world, scale); }
CwResult cw_hold_phase(CwWorld world, uint32_t signal, uint32_t phase) {
  return forward<cw_hold_phase>(__func__, world, signal, phase);
}
CwResult cw_resume_signal(CwWorld world, uint32_t signal) { return forward<cw_resume_signal>(__func__, world, signal); }
CwResult cw_command(CwWorld world, const char* message) { return forward<cw_command>(__func__, world, message); }
CwResult cw_place_body(CwWorld world, uint32_t id, const CwBody* body) {
  return forward<cw_place_body>(__func__, world, id, body);
}
CwResult cw_remove_body(CwWorld world, uint32_t id) { return forward<cw_remove_body>(__func__, world, id); }
CwResult cw_save(CwWorld world, const void** bytes, size_t* size) {
  return forward<cw_save>(__func__, world, bytes, size);
}
CwResult cw_restore(CwWorld world, const void* bytes, size_t size) {
  return forward<cw_restore>(__func__, world, bytes, size);
}
CwResult cw_view(CwWorld world, uint16_t port, double speed, const char** address) {
  return forward<cw_view>(__func__, world, port, speed, address);
}
