#include "serve/server.hpp"

#include <gtest/gtest.h>

#include <system_error>
#include <thread>

#include "serve/pages.hpp"
#include "serve/peer.hpp"
#include "serve/protocol.hpp"

namespace crossway::serve {
namespace {

/// A server that broadcasts whatever it is told.
class Serving : public ::testing::Test {
 protected:
  void TearDown() override { server.stop(); }

  [[nodiscard]] std::pair<int, int> statuses(const std::string& headers) const {
    return {Peer(port).get("/", headers), Peer(port).upgrade(headers)};
  }

  Server server{0};
  int port = server.port();
  std::jthread thread{[this] {
    server.run({.get = viewer_page, .message = [this](std::string_view text) { server.broadcast(std::string(text)); }});
  }};
};

constexpr std::pair kAccepted{200, 101};
constexpr std::pair kRefused{403, 403};

TEST_F(Serving, AcceptsItsOwnPageAndPlainClients) {
  for (const std::string name : {"127.0.0.1", "localhost"}) {
    const std::string host = name + ":" + std::to_string(port);
    const std::string host_header = "Host: " + host + "\r\n";
    const std::string origin_header = "Origin: http://" + host + "\r\n";
    EXPECT_EQ(statuses(host_header), kAccepted);
    EXPECT_EQ(statuses(host_header + origin_header), kAccepted);
  }
}

TEST_F(Serving, RefusesAForeignHost) {
  EXPECT_EQ(statuses(""), kRefused);
  for (const std::string host :
       {"other.test", "localhost.other.test", "127.0.0.1.test:80", "localhost:80@other.test"}) {
    EXPECT_EQ(statuses("Host: " + host + "\r\n"), kRefused) << host;
  }
  EXPECT_EQ(statuses("Host: other.test\r\nOrigin: http://other.test\r\n"), kRefused);
}

TEST_F(Serving, RefusesAForeignOrigin) {
  for (const std::string origin :
       {"http://other.test", "null", "", "http://localhost:81", "http://localhost:80.test"}) {
    EXPECT_EQ(statuses("Host: localhost:80\r\nOrigin: " + origin + "\r\n"), kRefused) << origin;
  }
}

TEST_F(Serving, ServesOnlyTheViewersFiles) {
  EXPECT_EQ(Peer(port).get("/?manual"), 200);
  EXPECT_EQ(Peer(port).get("/../CMakeLists.txt"), 404);
}

TEST_F(Serving, OutlivesSilentGarbledAndClosedConnections) {
  const Peer silent(port);
  Peer(port).write("not a request\r\n\r\n");
  EXPECT_EQ(Peer(port).upgrade(), 101);
  server.broadcast("for a closed tab");
  EXPECT_EQ(Peer(port).get("/"), 200);
}

TEST_F(Serving, ClientThatReadsNothingHoldsUpNobody) {
  const Peer stalled(port);
  const Peer lively(port);
  ASSERT_EQ(stalled.upgrade(), 101);
  ASSERT_EQ(lively.upgrade(), 101);
  // Far more than the stalled client's socket can hold.
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    const std::string frame(4'000'000, letter);
    server.broadcast(frame);
    ASSERT_TRUE(lively.next_frame() == frame);
    lively.say("seen");
  }
}

TEST_F(Serving, ClientThatIsBehindSkipsToTheNewestFrame) {
  const Peer slow(port);
  ASSERT_EQ(slow.upgrade(), 101);
  for (int i = 0; i < Server::kFramesAhead; ++i) {
    slow.say(std::to_string(i));
    ASSERT_EQ(slow.next_frame(), std::to_string(i));
  }
  for (int i = 0; i < 1000; ++i) server.broadcast("stale");
  server.broadcast("newest");
  slow.say("seen");
  EXPECT_EQ(slow.next_frame(), "newest");
}

/// A server that tells each message back to its sender.
class Talking : public ::testing::Test {
 protected:
  void TearDown() override { server.stop(); }

  /// Once it is back, all that was said or announced before has been dealt with.
  static std::string echo(const Peer& peer, const std::string& text) {
    peer.say(text);
    return peer.next_frame();
  }

  Server server{0};
  std::jthread thread{[this] {
    server.run({.get = viewer_page,
                .talk = [this](ClientId client, std::string_view text) { server.tell(client, std::string(text)); }});
  }};
  Peer first{server.port()};
  Peer second{server.port()};
  std::pair<int, int> statuses{first.upgrade(), second.upgrade()};
};

TEST_F(Talking, TellsOnlyTheClientThatIsNamed) {
  server.tell(99, "for nobody");
  EXPECT_EQ(echo(first, "one"), "one");
  EXPECT_EQ(echo(second, "two"), "two");
}

TEST_F(Talking, AnnouncesEachTopicsNewestOnceAndOnlyToWatchers) {
  server.announce("sun", "dawn");
  server.announce("sun", "noon");
  EXPECT_EQ(echo(first, "not watching"), "not watching");
  EXPECT_EQ(echo(first, "watch"), "noon");
  server.announce("sun", "noon");
  EXPECT_EQ(echo(first, "no news"), "no news");
  server.announce("sun", "dusk");
  EXPECT_EQ(first.next_frame(), "dusk");
  EXPECT_EQ(echo(second, "not watching"), "not watching");
}

TEST_F(Talking, HangsUpOnEveryoneAndForgets) {
  server.announce("sun", "old notice");
  server.broadcast("old frame");
  ASSERT_EQ(first.next_frame(), "old frame");
  ASSERT_EQ(second.next_frame(), "old frame");
  server.hang_up();
  EXPECT_EQ(first.rest() + second.rest(), "");
  const Peer later(server.port());
  ASSERT_EQ(later.upgrade(), 101);
  later.say("watch");
  EXPECT_EQ(echo(later, "new"), "new");
}

TEST_F(Serving, PortInUseIsAnError) { EXPECT_THROW(Server{port}, std::system_error); }

TEST(Orders, AreReadWithTheirValues) {
  EXPECT_EQ(parse_order(R"({"command":"step"})").value().verb, Order::Verb::Step);
  EXPECT_EQ(parse_order(R"({"command":"demand","value":1.5})").value().value, 1.5);
}

TEST(Orders, NonsenseIsIgnored) {
  for (const char* text : {"", "pause", "[]", "{}", R"({"command":7})", R"({"command":"speed"})",
                           R"({"command":"speed","value":0})", R"({"command":"speed","value":"2"})",
                           R"({"command":"demand","value":-1})", R"({"command":"demand","value":1e999})"}) {
    EXPECT_FALSE(parse_order(text)) << text;
  }
}

TEST(RefusalPage, ShowsMarkupAsText) { EXPECT_TRUE(refusal_page("<b>&lt;").contains("&lt;b>&amp;lt;")); }

}  // namespace
}  // namespace crossway::serve
