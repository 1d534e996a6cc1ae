#pragma once

#include <exception>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "serve/serve.hpp"
#include "serve/showing.hpp"

namespace crossway::serve {

/// Keeps one world on show at a server, and swaps it for another of the offers when a viewer asks.
/// All but the loading happens on the serving thread.
class Host {
 public:
  /// `first` is the world of the offer called `scenario`, and `terms` hold only for it.
  Host(Server& server, std::vector<Offer> offers, const std::string& scenario, World first, Terms terms = {});

  /// Serves until the server is stopped. Throws what the engine threw, if it failed.
  void run();

 private:
  void hear(ClientId client, std::string_view text);
  void open_wanted();
  void load(const Offer& offer);
  void swap();

  Server* server_;
  std::vector<Offer> offers_;
  std::unique_ptr<Showing> showing_;
  std::unique_ptr<Showing> next_;  ///< The loader's, until it has posted its result.
  const Offer* wanted_ = nullptr;
  bool opening_ = false;
  int failures_ = 0;
  std::jthread loader_;
};

}  // namespace crossway::serve
