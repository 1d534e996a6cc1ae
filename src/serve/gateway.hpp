#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "live/settings.hpp"
#include "serve/notices.hpp"
#include "serve/runner.hpp"

namespace crossway::live {
struct BrokerStatus;
}

namespace crossway::serve {

/// The door from HTTP, WebSocket and MQTT to whichever world is running. docs/feeds.md has the formats.
/// Give it to the Host, which it must outlive, and which connects to the broker if the settings name one.
class Gateway {
 public:
  enum class Reading : std::uint8_t { Site, State, Vehicles, Measures, Feeds, MeasuresCsv };
  struct Answer {
    /// As in HTTP: 200; 400 if nothing in the text was well formed; 403 in a replay; 413; 422 if nothing in it fits
    /// the site; 503 if too much is waiting.
    unsigned status = 200;
    std::string json;  ///< Or CSV, for that reading.
  };
  /// Is called once, on the engine's thread or at once on the caller's, and must not wait. Never, if the program ends
  /// first.
  using Done = std::function<void(Answer)>;
  struct Delivery {
    std::string text;       ///< One message, or a batch.
    std::string feed;       ///< For messages that name none. Empty for "default".
    bool retained = false;  ///< A broker kept it from some earlier time.
    bool is_paced = false;  ///< Its sender waits while the gateway `is_busy`, and so is never turned away.
  };
  /// What the gateway needs of a world on show.
  struct Stage {
    std::function<void(const Action&)> command;
    std::function<void()> wake;  ///< Has `attend` called soon. From any thread.
    Announce announce;
    bool read_only = false;
    bool continues = false;  ///< It goes on from the last, after an edit.
  };

  explicit Gateway(live::FeedSettings settings = {});
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway();

  [[nodiscard]] const live::FeedSettings& settings() const;

  // These may be called from any thread, and never wait for the engine. Each kind is answered in the order asked.

  /// The answer is a receipt.
  void push(const Delivery& delivery, Done done);
  void read(Reading reading, Done done);
  [[nodiscard]] bool is_busy() const;
  void report(const live::BrokerStatus& broker);
  /// How many it has been attached to.
  [[nodiscard]] std::uint64_t worlds() const { return worlds_; }

  // These are for the engine's thread. Between two worlds, what is pushed and asked waits for the next.

  void attach(const World& world, Stage stage);
  /// Takes the messages that are waiting, notices silent feeds, and gives the readings.
  Runner::Wishes attend(const Controls& controls, bool is_over);
  /// After every whole tick.
  void record(const World& world);
  void detach();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  std::atomic<std::uint64_t> worlds_ = 0;
};

}  // namespace crossway::serve
