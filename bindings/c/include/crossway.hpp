#pragma once

// The C API for C++17 and later: a world owns its handle, and failures are thrown. crossway.h documents each call.

#include <crossway.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cw {

class Error : public std::runtime_error {
 public:
  explicit Error(CwResult result) : std::runtime_error(cw_last_error()), result_(result) {}
  [[nodiscard]] CwResult result() const { return result_; }

 private:
  CwResult result_;
};

class World {
 public:
  explicit World(const std::string& path, const CwOptions& options = cw_default_options()) {
    check(cw_load(path.c_str(), &options, &handle_));
  }
  World(const World&) = delete;
  World(World&& other) noexcept : handle_(std::exchange(other.handle_, 0)) {}
  World& operator=(const World&) = delete;
  World& operator=(World&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~World() { close(); }

  /// Every later call throws.
  void close() const noexcept {
    if (handle_ != 0) cw_destroy(handle_);
  }
  [[nodiscard]] CwWorld handle() const { return handle_; }

  void step(uint64_t ticks = 1) const { check(cw_step(handle_, ticks)); }
  [[nodiscard]] CwStatus status() const { return fetch<CwStatus>(cw_status); }
  [[nodiscard]] uint64_t state_hash() const { return fetch<uint64_t>(cw_state_hash); }

  /// These overwrite a list, and reuse its memory.
  void read(std::vector<CwPose>& poses) const { read_all(cw_read_poses, poses); }
  void read(std::vector<CwLight>& lights) const { read_all(cw_read_lights, lights); }
  [[nodiscard]] std::vector<CwEvent> take_events() const {
    std::vector<CwEvent> events;
    read_all(cw_take_events, events);
    return events;
  }

  [[nodiscard]] std::string text(CwText which) const { return fetch<const char*>(cw_text, which); }
  [[nodiscard]] std::string name(CwNamed what, uint64_t id) const { return fetch<const char*>(cw_name, what, id); }

  void set_demand(double scale) const { check(cw_set_demand(handle_, scale)); }
  void hold_phase(uint32_t signal, uint32_t phase) const { check(cw_hold_phase(handle_, signal, phase)); }
  void resume_signal(uint32_t signal) const { check(cw_resume_signal(handle_, signal)); }
  void command(const std::string& message) const { check(cw_command(handle_, message.c_str())); }
  void place_body(uint32_t id, const CwBody& body) const { check(cw_place_body(handle_, id, &body)); }
  void remove_body(uint32_t id) const { check(cw_remove_body(handle_, id)); }

  [[nodiscard]] std::string save() const {
    const void* bytes = nullptr;
    size_t size = 0;
    check(cw_save(handle_, &bytes, &size));
    return {static_cast<const char*>(bytes), size};
  }
  void restore(std::string_view snapshot) const { check(cw_restore(handle_, snapshot.data(), snapshot.size())); }

  [[nodiscard]] std::string view(uint16_t port = 0, double speed = 1) const {
    return fetch<const char*>(cw_view, port, speed);
  }

  static void check(CwResult result) {
    if (result != CW_OK) throw Error(result);
  }

 private:
  template <class Value, class Call, class... Arguments>
  [[nodiscard]] Value fetch(Call call, Arguments... arguments) const {
    Value value{};
    check(call(handle_, arguments..., &value));
    return value;
  }

  template <class Call, class Item>
  void read_all(Call call, std::vector<Item>& items) const {
    size_t count = 0;
    check(call(handle_, nullptr, 0, &count));
    items.resize(count);
    check(call(handle_, items.data(), items.size(), &count));
    if (count < items.size()) items.resize(count);
  }

  CwWorld handle_ = 0;
};

}  // namespace cw
