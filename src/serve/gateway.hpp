#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "live/settings.hpp"

namespace crossway::serve {

/// The door from HTTP, WebSocket and MQTT to whichever world is running. docs/feeds.md has the formats.
/// Give it to the Host, which it must outlive, and which connects to the broker if the settings name one.
class Gateway {
 public:
  enum class Reading : std::uint8_t { Site, State, Vehicles, Measures, Feeds };
  struct Answer {
    /// As in HTTP: 200; 400 if nothing in the text was well formed; 403 in a replay; 413; 422 if nothing in it fits
    /// the site; 503 if too much is waiting.
    unsigned status = 200;
    std::string json;
  };
  /// Is called once, on the engine's thread or at once on the caller's, and must not wait. Never, if the program ends
  /// first.
  using Done = std::function<void(Answer)>;
  struct Delivery {
    std::string text;       ///< One message, or a batch.
    std::string feed;       ///< For messages that name none. Empty for "default".
    bool retained = false;  ///< A broker kept it from some earlier time.
  };

  explicit Gateway(live::FeedSettings settings = {});
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway();

  [[nodiscard]] const live::FeedSettings& settings() const;

  // These may be called from any thread, and never wait for the engine. Each kind is answered in the order asked.

  /// The answer is a receipt.
  void push(Delivery delivery, Done done);
  void read(Reading reading, Done done);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace crossway::serve
