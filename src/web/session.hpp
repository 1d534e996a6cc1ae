#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "serve/daylight.hpp"
#include "serve/questions.hpp"
#include "serve/runner.hpp"
#include "serve/settings.hpp"
#include "web/parcel.hpp"

namespace crossway::web {

/// The engine of an exported page. It says and hears what `/live` does, with no thread and no socket.
class Session {
 public:
  struct Letter {
    std::string bytes;
    bool is_text = false;  ///< Otherwise it is a frame.
  };

  explicit Session(Parcel parcel);

  /// An order or a question.
  void hear(std::string_view text);
  /// Takes the steps that are due, for a few milliseconds at most. Gives the seconds until more are, if any will be.
  std::optional<double> work();
  std::vector<Letter> take_letters() { return std::exchange(letters_, {}); }

 private:
  Session(const std::shared_ptr<const Site>& site, const Parcel& rest);

  void announce(const std::string& topic, const std::string& value);
  void announce_settings();
  void move_sun();

  std::vector<Letter> letters_;
  serve::Runner runner_;
  serve::Records records_;
  serve::Settings settings_;
  double settings_due_ = 0;
  std::optional<serve::Sun> baked_sun_;
  std::optional<serve::Sun> sun_;
};

}  // namespace crossway::web
