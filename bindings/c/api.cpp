// The engine's side of crossway.h: handles, checks of arguments, and exceptions turned into results.

#include <crossway.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <thread>

#include "readings.hpp"
#include "simulation.hpp"

namespace {

using crossway::ControlSignal;
using crossway::embed::Simulation;

class NoSuchWorld : public std::runtime_error {
 public:
  NoSuchWorld() : std::runtime_error("there is no such world: it was never loaded, or has been destroyed") {}
};

class Registry {
 public:
  CwWorld add(std::shared_ptr<Simulation> simulation) {
    const std::scoped_lock lock(mutex_);
    worlds_.emplace(++last_, std::move(simulation));
    return last_;
  }
  /// A call that is under way on another thread keeps the world until it returns.
  std::shared_ptr<Simulation> find(CwWorld handle, bool removes = false) {
    const std::scoped_lock lock(mutex_);
    const auto found = worlds_.find(handle);
    if (found == worlds_.end()) throw NoSuchWorld();
    return removes ? worlds_.extract(found).mapped() : found->second;
  }

 private:
  std::mutex mutex_;
  std::map<CwWorld, std::shared_ptr<Simulation>> worlds_;
  CwWorld last_ = 0;
};

/// Never destroyed: at the host's exit, the libraries that a world uses may have ended already.
Registry& registry() {
  static auto* const kRegistry = new Registry();
  return *kRegistry;
}

thread_local std::string last_error;
thread_local std::string last_text;

CwResult failed(CwResult result, const char* message) noexcept {
  try {
    last_error = message;
  } catch (const std::bad_alloc&) {
    last_error.clear();
  }
  return result;
}

CwResult attempt(const auto& work) noexcept {
  try {
    work();
    return CW_OK;
  } catch (const crossway::InputError& error) {
    return failed(CW_BAD_INPUT, error.what());
  } catch (const std::invalid_argument& error) {
    return failed(CW_BAD_ARGUMENT, error.what());
  } catch (const NoSuchWorld& error) {
    return failed(CW_BAD_HANDLE, error.what());
  } catch (const crossway::live::Refused& error) {
    return failed(CW_REFUSED, error.what());
  } catch (const std::exception& error) {
    return failed(CW_FAILED, error.what());
  } catch (...) {
    return failed(CW_FAILED, "an unknown failure");
  }
}

CwResult with(CwWorld handle, const auto& work) noexcept {
  return attempt([&] {
    const std::shared_ptr<Simulation> simulation = registry().find(handle);
    const std::scoped_lock lock(simulation->guard);
    work(*simulation);
  });
}

template <class Value>
Value& given(Value* pointer) {
  if (pointer == nullptr) throw std::invalid_argument("a pointer is null");
  return *pointer;
}

/// Gives how many it copied.
template <class Item>
std::size_t copy_out(const auto& items, Item* array, std::size_t capacity, std::size_t* count) {
  if (capacity > 0) given(array);
  given(count) = items.size();
  const std::size_t copied = std::min(capacity, items.size());
  std::copy_n(items.begin(), copied, array);
  return copied;
}

CwResult give_text(CwWorld world, const char** text, const auto& make) {
  return with(world, [&](Simulation& simulation) {
    const char*& place = given(text);
    last_text = make(simulation);
    place = last_text.c_str();
  });
}

CwResult submit(CwWorld world, const auto& action) {
  return with(world, [&](Simulation& simulation) { simulation.submit({action}); });
}

}  // namespace

const char* cw_last_error() { return last_error.c_str(); }

CwResult cw_load(const char* path, const CwOptions* options, CwWorld* world) {
  constexpr CwOptions kAsWritten{.step = -1, .duration = -1, .demand_scale = -1, .seed = -1, .threads = -1};
  return attempt([&] {
    given(world) = 0;
    *world = registry().add(std::make_shared<Simulation>(&given(path), options != nullptr ? *options : kAsWritten));
  });
}

CwResult cw_destroy(CwWorld world) {
  return attempt([&] { registry().find(world, true); });
}

CwResult cw_step(CwWorld world, uint64_t ticks) {
  return attempt([&] {
    const std::shared_ptr<Simulation> simulation = registry().find(world);
    for (uint64_t i = 0; i < ticks; ++i) {
      std::unique_lock lock(simulation->guard);
      const auto next = simulation->step();
      lock.unlock();
      if (next) std::this_thread::sleep_until(*next);
    }
  });
}

CwResult cw_status(CwWorld world, CwStatus* status) {
  return with(world, [&](Simulation& simulation) { given(status) = simulation.status(); });
}

CwResult cw_state_hash(CwWorld world, uint64_t* hash) {
  return with(world, [&](Simulation& simulation) { given(hash) = simulation.world().state_hash(); });
}

CwResult cw_read_poses(CwWorld world, CwPose* poses, size_t capacity, size_t* count) {
  return with(world, [&](Simulation& simulation) { copy_out(simulation.poses(), poses, capacity, count); });
}

CwResult cw_read_lights(CwWorld world, CwLight* lights, size_t capacity, size_t* count) {
  return with(world, [&](Simulation& simulation) {
    copy_out(crossway::embed::list_lights(simulation.world()), lights, capacity, count);
  });
}

CwResult cw_take_events(CwWorld world, CwEvent* events, size_t capacity, size_t* count) {
  return with(world, [&](Simulation& simulation) {
    std::deque<CwEvent>& all = simulation.events();
    const auto taken = static_cast<std::ptrdiff_t>(copy_out(all, events, capacity, count));
    all.erase(all.begin(), all.begin() + taken);
  });
}

CwResult cw_text(CwWorld world, CwText which, const char** text) {
  return give_text(world, text, [&](Simulation& simulation) { return simulation.text(which); });
}

CwResult cw_name(CwWorld world, CwNamed what, uint64_t id, const char** name) {
  return give_text(world, name, [&](Simulation& simulation) { return simulation.name(what, id); });
}

CwResult cw_set_demand(CwWorld world, double scale) {
  if (std::isnan(scale) || scale < 0 || scale > 1000) return failed(CW_BAD_ARGUMENT, "a scale is from 0 to 1000");
  return submit(world, crossway::SetDemandScale{scale});
}

CwResult cw_hold_phase(CwWorld world, uint32_t signal, uint32_t phase) {
  return submit(world,
                ControlSignal{.signal = crossway::SignalId(signal),
                              .order = ControlSignal::Order::HoldPhase,
                              .phase = static_cast<int>(std::min<uint32_t>(phase, std::numeric_limits<int>::max()))});
}

CwResult cw_resume_signal(CwWorld world, uint32_t signal) {
  return submit(world, ControlSignal{.signal = crossway::SignalId(signal)});
}

CwResult cw_command(CwWorld world, const char* message) {
  return with(world, [&](Simulation& simulation) { simulation.command(&given(message)); });
}

CwResult cw_place_body(CwWorld world, uint32_t id, const CwBody* body) {
  return with(world, [&](Simulation& simulation) {
    const CwBody& own = given(body);
    simulation.submit({crossway::PlaceBody{.id = id,
                                           .centre = {own.x, own.y, own.z},
                                           .facing = {std::cos(own.heading), std::sin(own.heading)},
                                           .velocity = {own.velocity_x, own.velocity_y},
                                           .turn_rate = own.turn_rate,
                                           .length = own.length,
                                           .width = own.width}});
  });
}

CwResult cw_remove_body(CwWorld world, uint32_t id) {
  return submit(world, crossway::PlaceBody{.id = id, .present = false});
}

CwResult cw_save(CwWorld world, const void** bytes, size_t* size) {
  return with(world, [&](Simulation& simulation) {
    last_text = simulation.world().save();
    given(size) = last_text.size();
    given(bytes) = last_text.data();
  });
}

CwResult cw_restore(CwWorld world, const void* bytes, size_t size) {
  return with(world,
              [&](Simulation& simulation) { simulation.restore({&given(static_cast<const char*>(bytes)), size}); });
}

CwResult cw_view(CwWorld world, uint16_t port, double speed, const char** address) {
  return give_text(world, address, [&](Simulation& simulation) { return simulation.view(port, speed); });
}
