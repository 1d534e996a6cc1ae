#include "scenery/bake/occluders.hpp"

#include <embree4/rtcore.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "scenery/bake/solids.hpp"

namespace crossway::scenery {
namespace {

constexpr std::size_t kPacket = 16;
constexpr unsigned kEverything = ~0U;

using Device = std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)>;
using Scene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;
using Geometry = std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)>;
using Floats = std::array<float, 3>;

Floats floats_of(Vec3 a) { return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)}; }

void check(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error != RTC_ERROR_NONE) throw std::runtime_error(rtcGetErrorString(error));
}

class Builder {
 public:
  Builder(RTCDevice device, std::stop_token stop) : device_(device), stop_(std::move(stop)) {}

  [[nodiscard]] Scene new_scene() const { return {rtcNewScene(device_), rtcReleaseScene}; }

  [[nodiscard]] SolidVisitor adding_to(RTCScene scene, Vec3 origin) const {
    return [this, scene, origin](std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
      if (indices.empty()) return;
      const Geometry mesh(rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
      std::ranges::transform(positions,
                             buffer<Floats>(mesh, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, positions.size()),
                             [&](Vec3 position) { return floats_of(position - origin); });
      std::ranges::copy(indices,
                        buffer<std::uint32_t, 3>(mesh, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, indices.size() / 3));
      attach(scene, mesh);
    };
  }

  void add(RTCScene scene, const Copies& copies, Vec3 origin) {
    const Scene shape = new_scene();
    visit_solids(copies.meshes, adding_to(shape.get(), {}));
    commit(shape.get());
    const Geometry all(rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE_ARRAY), rtcReleaseGeometry);
    rtcSetGeometryInstancedScene(all.get(), shape.get());
    using Matrix = std::array<Floats, 4>;
    auto* matrices =
        buffer<Matrix>(all, RTC_BUFFER_TYPE_TRANSFORM, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, copies.placements.size());
    std::ranges::transform(copies.placements, matrices, [&](const Placement& each) {
      return Matrix{floats_of(each.rotation.ahead() * each.scale.x), floats_of(each.rotation.left() * each.scale.y),
                    floats_of(each.rotation.up() * each.scale.z), floats_of(each.position - origin)};
    });
    attach(scene, all);
  }

  void commit(RTCScene scene) {
    const auto goes_on = [](void* stop, double) { return !static_cast<std::stop_token*>(stop)->stop_requested(); };
    rtcSetSceneProgressMonitorFunction(scene, goes_on, &stop_);
    // Embree's own limit on threads would hold for the whole program, and so slow the engine.
    tbb::task_arena(1).execute([&] {
      rtcCommitScene(scene);
      check(device_);
    });
    rtcSetSceneProgressMonitorFunction(scene, nullptr, nullptr);
  }

 private:
  template <class Element, std::size_t PerItem = 1>
  [[nodiscard]] Element* buffer(const Geometry& geometry, RTCBufferType type, RTCFormat format,
                                std::size_t items) const {
    void* data = rtcSetNewGeometryBuffer(geometry.get(), type, 0, format, PerItem * sizeof(Element), items);
    check(device_);
    return static_cast<Element*>(data);
  }

  static void attach(RTCScene scene, const Geometry& geometry) {
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometry(scene, geometry.get());
  }

  RTCDevice device_;
  std::stop_token stop_;
};

}  // namespace

struct Occluders::Parts {
  Device device{rtcNewDevice(nullptr), rtcReleaseDevice};
  Scene scene{nullptr, rtcReleaseScene};
  Vec3 origin;  ///< Embree works in single precision, so all is measured from the focus.
};

Occluders::Occluders(const Scenery& scenery, std::span<const Vec3> triangles, const std::stop_token& stop)
    : parts_(std::make_unique<Parts>()) {
  check(parts_->device.get());
  Builder builder(parts_->device.get(), stop);
  parts_->origin = scenery.focus;
  parts_->scene = builder.new_scene();
  RTCScene scene = parts_->scene.get();
  const SolidVisitor add = builder.adding_to(scene, scenery.focus);
  visit_solids(scenery, add);
  std::vector<std::uint32_t> corners(triangles.size() / 3 * 3);
  std::ranges::iota(corners, 0U);
  add(triangles, corners);
  for (const Copies& copies : scenery.copies) {
    if (copies.gives_shade && !copies.placements.empty()) builder.add(scene, copies, scenery.focus);
  }
  builder.commit(scene);
  RTCBounds bounds{};
  rtcGetSceneBounds(scene, &bounds);
  bottom_ = scenery.focus.z + std::min(0.0F, bounds.lower_z) - 1;
  top_ = scenery.focus.z + std::max(0.0F, bounds.upper_z) + 1;
}

Occluders::~Occluders() = default;

Hit Occluders::cast(const Ray& ray) const {
  const auto [x, y, z] = floats_of(ray.from - parts_->origin);
  const auto [east, north, up] = floats_of(ray.along);
  RTCRayHit query{.ray = {.org_x = x,
                          .org_y = y,
                          .org_z = z,
                          .dir_x = east,
                          .dir_y = north,
                          .dir_z = up,
                          .tfar = static_cast<float>(ray.reach),
                          .mask = kEverything},
                  .hit = {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
  rtcIntersect1(parts_->scene.get(), &query);
  return {.found = query.hit.geomID != RTC_INVALID_GEOMETRY_ID,
          .is_copy = query.hit.instID[0] != RTC_INVALID_GEOMETRY_ID,
          .distance = query.ray.tfar,
          .normal = {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z}};
}

void Occluders::cast(std::span<const Ray> rays, std::span<Hit> hits) const {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  RTCRayHit16 packet{};
  auto& [ray, hit] = packet;
  for (std::size_t first = 0; first < rays.size(); first += kPacket) {
    const std::size_t count = std::min(kPacket, rays.size() - first);
    alignas(64) std::array<int, kPacket> in_use{};
    for (std::size_t i = 0; i < count; ++i) {
      std::tie(ray.org_x[i], ray.org_y[i], ray.org_z[i]) = floats_of(rays[first + i].from - parts_->origin);
      std::tie(ray.dir_x[i], ray.dir_y[i], ray.dir_z[i]) = floats_of(rays[first + i].along);
      ray.tfar[i] = static_cast<float>(rays[first + i].reach);
      ray.mask[i] = kEverything;
      hit.geomID[i] = hit.instID[0][i] = RTC_INVALID_GEOMETRY_ID;
      in_use[i] = -1;
    }
    rtcIntersect16(in_use.data(), parts_->scene.get(), &packet, &arguments);
    for (std::size_t i = 0; i < count; ++i) {
      hits[first + i] = {.found = hit.geomID[i] != RTC_INVALID_GEOMETRY_ID,
                         .is_copy = hit.instID[0][i] != RTC_INVALID_GEOMETRY_ID,
                         .distance = ray.tfar[i],
                         .normal = {hit.Ng_x[i], hit.Ng_y[i], hit.Ng_z[i]}};
    }
  }
}

}  // namespace crossway::scenery
