// The C API for Python. Lists come as bytes that NumPy views in place: crossway/world.py gives them their fields.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <bit>
#include <crossway.hpp>
#include <memory>

namespace {

namespace nb = nanobind;

/// Lets other Python threads run. Python ends a daemon thread that comes back during its exit by unwinding it, which
/// would abort the program here, so that thread waits for the end instead.
class Released {
 public:
  Released() = default;
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;
  ~Released() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      while (true) pause();
    }
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

using Unlocked = nb::call_guard<Released>;
using Bytes = nb::ndarray<nb::numpy, std::uint8_t, nb::ndim<1>>;

/// The array owns the items, so it outlasts the next step and the world.
template <class Item>
Bytes array_of(const auto& fill) {
  auto items = std::make_unique<std::vector<Item>>();
  {
    const Released unlocked;
    fill(*items);
    items->reserve(1);  // Even an empty array needs an address.
  }
  auto* const data = reinterpret_cast<std::uint8_t*>(items->data());
  const std::size_t size = items->size() * sizeof(Item);
  const nb::capsule owner(items.release(), [](void* held) noexcept { delete static_cast<std::vector<Item>*>(held); });
  return Bytes(data, {size}, owner);
}

template <class Item>
Bytes read(const cw::World& world) {
  return array_of<Item>([&](std::vector<Item>& items) { world.read(items); });
}

Bytes take_events(const cw::World& world) {
  return array_of<CwEvent>([&](std::vector<CwEvent>& events) { events = world.take_events(); });
}

/// Names from files, and so messages, need not be UTF-8.
nb::str text_of(const std::string& text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

void load(cw::World* place, const nb::bytes& path, const std::vector<std::string>& overrides, double step,
          double duration, double demand_scale, std::int64_t seed, std::int32_t threads) {
  const std::string file(path.c_str(), path.size());
  std::vector<const char*> texts;
  texts.reserve(overrides.size());
  for (const std::string& each : overrides) texts.push_back(each.c_str());
  const Released unlocked;
  new (place) cw::World(
      file, {step, duration, demand_scale, seed, texts.data(), static_cast<std::uint32_t>(texts.size()), threads});
}

/// One tick at a time, so that Ctrl-C is heard.
void step(const cw::World& world, std::uint64_t ticks) {
  for (std::uint64_t i = 0; i < ticks; ++i) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const Released unlocked;
    world.step();
  }
}

void add_status(nb::module_& module) {
  nb::class_<CwStatus>(module, "Status")
      .def_ro("time", &CwStatus::time)
      .def_ro("step", &CwStatus::step)
      .def_ro("tick", &CwStatus::tick)
      .def_ro("requested", &CwStatus::requested)
      .def_ro("waiting_to_enter", &CwStatus::waiting_to_enter)
      .def_ro("running", &CwStatus::running)
      .def_ro("arrived", &CwStatus::arrived)
      .def_ro("removed", &CwStatus::removed)
      .def_ro("walking", &CwStatus::walking)
      .def_ro("events_dropped", &CwStatus::events_dropped)
      .def_prop_ro("finished", [](const CwStatus& status) { return status.finished != 0; })
      .def("__repr__", [](const CwStatus& status) {
        return nb::str("Status(time={:g}, running={}, waiting_to_enter={}, arrived={}, walking={})")
            .format(status.time, status.running, status.waiting_to_enter, status.arrived, status.walking);
      });
}

void add_world(nb::module_& module) {
  using cw::World;
  nb::class_<World>(module, "World")
      .def("__init__", load)
      .def("close", &World::close, Unlocked())
      .def("step", step)
      .def("status", &World::status, Unlocked())
      .def("state_hash", &World::state_hash, Unlocked())
      .def("poses", read<CwPose>)
      .def("lights", read<CwLight>)
      .def("take_events", take_events)
      .def("text", [](const World& world, int which) { return text_of(world.text(static_cast<CwText>(which))); })
      .def("name", [](const World& world, int what,
                      std::uint64_t id) { return text_of(world.name(static_cast<CwNamed>(what), id)); })
      .def("set_demand", &World::set_demand)
      .def("hold_phase", &World::hold_phase)
      .def("resume_signal", &World::resume_signal)
      .def("command", &World::command)
      .def("place_body",
           [](const World& world, std::uint32_t id, const std::array<double, 9>& numbers) {
             world.place_body(id, std::bit_cast<CwBody>(numbers));
           })
      .def("remove_body", &World::remove_body)
      .def("save",
           [](const World& world) {
             const std::string snapshot = world.save();
             return nb::bytes(snapshot.data(), snapshot.size());
           })
      .def("restore", [](const World& world, const nb::bytes& bytes) { world.restore({bytes.c_str(), bytes.size()}); })
      .def("view", &World::view, Unlocked());
}

void raise_error(const std::exception_ptr& thrown, void* type) {
  try {
    std::rethrow_exception(thrown);
  } catch (const cw::Error& error) {
    PyErr_SetObject(static_cast<PyObject*>(type), text_of(error.what()).ptr());
  }
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param, misc-use-anonymous-namespace, modernize-avoid-c-arrays): the
// macro's
NB_MODULE(_core, module) {
  // A daemon thread may still hold a world at the exit.
  nb::set_leak_warnings(false);
  module.def("version", cw_version);
  module.attr("Error") = nb::steal(PyErr_NewException("crossway.Error", nullptr, nullptr));
  nb::register_exception_translator(raise_error, module.attr("Error").ptr());
  add_status(module);
  add_world(module);
}
