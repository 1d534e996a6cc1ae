#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "serve/desk.hpp"
#include "serve/errands.hpp"
#include "serve/mqtt.hpp"
#include "serve/serve.hpp"
#include "serve/showing.hpp"

namespace crossway::serve {

/// Keeps one world on show at a server, and swaps it for the next that its desk makes: of another offer, or of an edit.
/// The swap happens on the serving thread, and all that is slow on others, while the old world runs.
class Host {
 public:
  /// `first` is the world of the offer called `scenario`, and `terms` hold only for it. The `gateway` reaches
  /// whichever is on show.
  Host(Server& server, std::vector<Offer> offers, const std::string& scenario, World first, Terms terms = {},
       const Editing& editing = {}, Gateway* gateway = nullptr);

  /// Serves until the server is stopped. Throws what the engine threw, if it failed.
  /// Of `handlers`, those that have to do with the world on show are replaced.
  void run(Handlers handlers = {});

 private:
  void hear(ClientId client, std::string_view text);
  void want(Production production);
  void build_wanted();
  void build(Production production);
  void swap();
  void report(const std::string& scenario, const std::string& message);

  Server* server_;
  Gateway* gateway_;
  bool is_read_only_;
  std::unique_ptr<MqttLink> mqtt_;
  std::unique_ptr<Showing> showing_;
  std::unique_ptr<Showing> next_;  ///< The builder's, until it has posted its result.
  std::shared_ptr<Production> wanted_;
  bool is_building_ = false;
  int failures_ = 0;
  Errands sweeper_;  ///< Ending a showing means waiting for its bake.
  Errands builder_;
  Desk desk_;
};

}  // namespace crossway::serve
