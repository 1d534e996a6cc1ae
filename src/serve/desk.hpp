#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "serve/errands.hpp"
#include "serve/repertoire.hpp"
#include "serve/server.hpp"

namespace crossway::serve {

/// The engine's side of the editor: all tabs share its one draft. It also opens scenarios and watches their files.
/// Its methods return at once, and the work is done in their order on a thread of its own.
class Desk {
 public:
  /// Is told of an offer that could not be opened.
  using Fail = std::function<void(const std::string& scenario, const std::string& message)>;

  /// `show` and `fail` are called on the desk's thread.
  Desk(Server& server, Billing first, const Editing& editing, Repertoire::Show show, Fail fail);

  /// Of those asked for while it is busy, only the last is opened.
  void open(std::string scenario);
  void join(ClientId client);
  void leave(ClientId client);
  /// A binary message is an upload: a line of JSON, and then the file.
  void hear(ClientId client, std::string message, bool is_binary);

 private:
  void answer(ClientId client, std::string_view message, bool is_binary);
  edit::Value perform(const edit::Value& request, std::optional<std::string_view> upload);
  edit::Value refusal_of(const std::exception& error);
  void watch();
  void catch_up();
  void publish();

  Server* server_;
  Fail fail_;
  bool watches_;
  Repertoire repertoire_;
  std::atomic<std::uint64_t> last_opening_ = 0;

  std::set<ClientId> clients_;
  std::string told_trouble_;
  std::uint64_t revision_ = 0;
  std::string drawn_of_;  ///< The lineage and the text that `drawn_` is of.
  std::string drawn_;     ///< The members of the draft that only they decide, which are slow to make.
  std::string standing_;  ///< Its other members.
  std::shared_ptr<const std::string> draft_;

  Errands errands_;  ///< Last, so that it ends first.
};

}  // namespace crossway::serve
