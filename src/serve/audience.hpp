#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "serve/server.hpp"
#include "world/lookout.hpp"

namespace crossway::serve {

/// What a viewer has said of its camera. Serials are as it was told them.
struct CameraReport {
  std::uint32_t id = 0;
  Outlook outlook;
};

/// Nothing for any other text, or for numbers that are out of range.
std::optional<CameraReport> parse_camera(std::string_view text);

/// The viewers of a large site. Each gets a frame of what its camera sees, and a whole frame is made only while there
/// is one that has said nothing of a camera.
class Audience {
 public:
  using Encode = std::function<std::string(const Frame&)>;
  using Send = std::function<void(ClientId client, std::shared_ptr<const std::string> frame)>;

  Audience(const Site& site, Encode encode, Send send);

  // These may be called from any thread.

  /// For a viewer that is new, too.
  void seat(ClientId client, std::optional<CameraReport> camera);
  void forget(ClientId client);

  // These are for the engine's thread.

  void show_all(const World& world);
  /// Only to those who have come, or moved their cameras, since their last frames.
  void show_changed(const World& world);

 private:
  struct Spectator {
    std::optional<CameraReport> camera;
    bool has_changed = true;
    std::shared_ptr<Glimpse> glimpse = std::make_shared<Glimpse>();  ///< The engine's thread's.
  };

  void show(const World& world, bool to_all);
  [[nodiscard]] std::string frame_for(const World& world, const CameraReport& camera, Glimpse& glimpse) const;

  Lookout lookout_;
  Encode encode_;
  Send send_;
  std::mutex mutex_;
  std::map<ClientId, Spectator> spectators_;
};

}  // namespace crossway::serve
