// What the page's worker calls: see viewer/src/web/worker.ts. It has one session.

#include <deque>
#include <optional>

#include "web/session.hpp"

namespace {

std::optional<crossway::web::Session> session;
std::string inbox;
std::deque<crossway::web::Session::Letter> outbox;
crossway::web::Session::Letter letter;

}  // namespace

extern "C" {

/// The worker puts bytes here, for `crossway_open` or `crossway_hear`.
char* crossway_inbox(std::size_t size) {
  inbox.resize(size);
  return inbox.data();
}

void crossway_open() { session.emplace(crossway::web::unpack(std::exchange(inbox, {}))); }
void crossway_hear() { session->hear(inbox); }
/// Seconds until it should be called again. Negative for not until something has been heard.
double crossway_work() { return session->work().value_or(-1); }

/// Goes on to the next letter, and gives its bytes. Null if there is none.
const char* crossway_next_letter() {
  outbox.append_range(session->take_letters() | std::views::as_rvalue);
  if (outbox.empty()) return nullptr;
  letter = std::move(outbox.front());
  outbox.pop_front();
  return letter.bytes.data();
}
std::size_t crossway_letter_size() { return letter.bytes.size(); }
bool crossway_letter_is_text() { return letter.is_text; }
}
