// Who is let in, what a view-only link can do, and the limits.

#include "api/twin.hpp"
#include "serve/guard.hpp"
#include "serve/pages.hpp"

namespace crossway::serve {
namespace {

const std::string kControl = "control+0123/456789=";
const std::string kView = "view-9876543210-abc";
const std::string kPush = "POST /api/v1/messages";
/// Within a test, nothing of such an allowance comes back.
constexpr double kNever = 1e-6;

Access guarded(const Limits& limits = {}) {
  return {.tokens = Tokens{{kControl}, {kView}}, .names = {"twin.test"}, .limits = limits};
}

std::string bearing(const std::string& token) { return kLocal + "Authorization: Bearer " + token + "\r\n"; }

std::string heartbeats(std::size_t count) { return Json(std::vector<Json>(count, Json::parse(kHeartbeat))).dump(); }

TEST(Access, WithoutATokenNothingOfTheSiteIsServed) {
  const Twin twin(guarded());
  for (const std::string& token : {std::string(), kControl.substr(0, 19), kControl + kControl, kView + "x"}) {
    for (const char* path : {"/", "/index.html", "/site.json", "/scenery.glb", "/overlays/lanes", "/light/ambient",
                             "/assets/user/0", "/api/v1/site", "/api/v1/measures.csv", "/api/v1/openapi.json"}) {
      EXPECT_EQ(Peer(twin.port()).get(path, bearing(token)), 401) << path;
    }
    for (const char* path : {"/live", "/edit", "/api/v1/stream"}) {
      EXPECT_EQ(Peer(twin.port()).get(std::format("{}?token={}", path, token), kLocal + kUpgrade), 401) << path;
    }
  }
  const Response refused = twin.call(kPush, R"({"type":"demand","scale":2})");
  EXPECT_TRUE(fails_with(refused, 401));
  EXPECT_TRUE(refused.has("WWW-Authenticate: Bearer"));
  EXPECT_EQ(twin.commands(), 0);
  for (const ViewerFile& file : viewer_files()) {
    EXPECT_EQ(Peer(twin.port()).get(std::string(file.path)), file.path == "/index.html" ? 401 : 200) << file.path;
  }
}

TEST(Access, ATokenGoesInAHeaderOrTheQuery) {
  const Twin twin(guarded());
  EXPECT_EQ(twin.call(kPush, kHeartbeat, bearing(kControl)).status, 200);
  EXPECT_EQ(twin.call(kPush + "?feed=a&token=" + kControl, kHeartbeat).status, 200);
  EXPECT_EQ(twin.call(kPush + "?token=control%2B0123%2f456789%3D", kHeartbeat).status, 200);
  EXPECT_FALSE(twin.call("GET /site.json", "", bearing(kControl)).has("Crossway-Access: view"));
  const Response site = twin.call("GET /site.json?token=" + kView);
  EXPECT_TRUE(site.has("Crossway-Access: view"));
  EXPECT_FALSE(site.body.contains(kControl));
  const Stream viewer(twin,
                      std::format("/live?showing={}&token={}", site.json().at("showing").get<std::string>(), kView));
  EXPECT_GE(viewer.peer().next_frame().size(), 36);
}

TEST(Access, HostAndOriginCountEvenWithAToken) {
  const auto status = [](std::string_view host, std::optional<std::string_view> origin = {}) {
    const auto role = role_of({.host = host, .origin = origin, .authorization = "bearer " + kControl}, guarded());
    return role ? 200U : role.error().status;
  };
  for (const char* host : {"localhost:1", "127.0.0.2:8642", "[::1]:8642", "[::1]", "Twin.Test:80"}) {
    EXPECT_EQ(status(host), 200) << host;
  }
  for (const char* host : {"", "other.test", "twin.test.other.test", "127.0.0.1.test", "localhost:80@other.test"}) {
    EXPECT_EQ(status(host), 403) << host;
  }
  EXPECT_EQ(status("twin.test", "https://twin.test"), 200);
  for (const char* origin : {"http://other.test", "null", "http://twin.test:81"}) {
    EXPECT_EQ(status("twin.test", origin), 403) << origin;
  }
}

TEST(Access, AnotherPageCannotPushOnLoopback) {
  const Twin twin;
  const std::string foreign = kLocal + "Origin: http://other.test\r\n";
  EXPECT_TRUE(fails_with(twin.call(kPush, kHeartbeat, foreign), 403));
  EXPECT_EQ(Peer(twin.port()).get("/api/v1/stream", foreign + kUpgrade), 403);
}

TEST(Access, AViewOnlyLinkChangesNothing) {
  const Twin twin(guarded());
  const Stream viewer(twin, "/live?token=" + kView);
  for (const char* order :
       {R"("pause")", R"("step")", R"("speed","value":4)", R"("demand","value":2)", R"("walkers","value":2)",
        R"("mix","kind":"car","value":0)", R"("green","signal":0,"phase":0,"value":20)", R"("timeOfDay","value":60)",
        R"("open","scenario":"roundabout")", R"("drive")", R"("drive","vehicle":1)", R"("play","order":"join")"}) {
    viewer.say(std::format(R"({{"command":{}}})", order));
  }
  // Questions are answered, and only after all that came before them.
  viewer.say(R"({"ask":"junction","junction":0,"id":1})");
  EXPECT_EQ(viewer.next("id", 1).at("answer").at("name"), "centre");
  viewer.say("watch");
  Json settings;
  while (settings.is_null()) {
    const Json text = Json::parse(viewer.peer().next_frame(), nullptr, false);
    if (text.contains("notices")) settings = text["notices"].value("settings", Json());
  }
  EXPECT_GT(settings.at("sunStart"), 3600);
  EXPECT_EQ(settings.at("scenario"), "four-phase");

  const std::string demand = R"({"type":"demand","scale":2})";
  EXPECT_EQ(Peer(twin.port()).get("/edit", bearing(kView) + kUpgrade), 403);
  EXPECT_TRUE(fails_with(twin.call(kPush, demand, bearing(kView)), 403));
  Stream stream(twin, "/api/v1/stream?token=" + kView);
  EXPECT_EQ(stream.ask(demand).at("data").at("error").at("status"), 403);
  EXPECT_TRUE(stream.ask(R"({"read":"feeds"})").at("data").at("feeds").empty());
  const Json state = stream.ask(R"({"read":"state"})").at("data");
  EXPECT_EQ(state.at("paused"), false);
  EXPECT_EQ(state.at("speed"), 1);
  EXPECT_EQ(twin.commands(), 0);

  const Stream owner(twin, "/live?token=" + kControl);
  owner.say(R"({"command":"demand","value":2})");
  owner.say(R"({"ask":"junction","junction":0,"id":1})");
  std::ignore = owner.next("id", 1);
  EXPECT_EQ(twin.commands(), 1);
  EXPECT_EQ(Peer(twin.port()).get("/edit", bearing(kControl) + kUpgrade), 101);
}

TEST(Tokens, WeakOnesAreToldFromThoseThatAreMade) {
  for (const char* weak : {"", "secret", "aaaaaaaaaaaaaaaaaaaaaaaa", "12345678901234567890", "with a space 0123456"}) {
    EXPECT_NE(weakness_of(weak), "") << weak;
  }
  EXPECT_EQ(weakness_of(kControl), "");
  EXPECT_EQ(make_token().text.size(), 32);
  EXPECT_NE(make_token().text, make_token().text);
}

TEST(Limits, AnAllowanceComesBackAtItsRateUpToItsBurst) {
  using std::chrono::seconds;
  Allowance allowance({.per_second = 10, .at_once = 20});
  const Allowance::Clock::time_point start;
  EXPECT_TRUE(allowance.take(20, start));
  EXPECT_FALSE(allowance.take(11, start + seconds(1)));
  EXPECT_TRUE(allowance.take(10, start + seconds(1)));
  EXPECT_FALSE(allowance.take(21, start + seconds(100)));
  EXPECT_TRUE(allowance.take(20, start + seconds(100)));
}

TEST(Limits, WhatIsTooLargeIsRefusedWhole) {
  const Twin twin;
  std::string body = kHeartbeat;
  body.resize(live::kMostBytes, ' ');
  EXPECT_EQ(twin.call(kPush, body).status, 200);
  EXPECT_TRUE(fails_with(twin.call(kPush, body + " "), 413));
  EXPECT_TRUE(fails_with(twin.call(kPush, body + body + body + body + body + body), 413));
  const Peer chunked(twin.port());
  chunked.write(std::format("{} HTTP/1.1\r\n{}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n1\r\n \r\n0\r\n\r\n",
                            kPush, kLocal, body.size(), body));
  EXPECT_TRUE(fails_with(response_from(chunked), 413));
  EXPECT_EQ(twin.call(kPush, heartbeats(live::kLargestBatch)).json().at("accepted"), live::kLargestBatch);
  EXPECT_TRUE(fails_with(twin.call(kPush, heartbeats(live::kLargestBatch + 1)), 413));

  // The head of a text of 2 MB is answered by closing with code 1009.
  const Stream stream(twin);
  stream.peer().write(std::string("\x81\xff\0\0\0\0\0\x20\0\0\0\0\0\0", 14));
  EXPECT_EQ(stream.peer().next_frame(), "\x03\xf1");
}

TEST(Limits, RatesCountEachMessageOfABatchAndEachRoleApart) {
  const Twin twin(guarded({.messages = {kNever, 5}, .readings = {kNever, 1}}));
  EXPECT_EQ(twin.call(kPush, heartbeats(4), bearing(kControl)).status, 200);
  const Response refused = twin.call(kPush, heartbeats(2), bearing(kControl));
  EXPECT_TRUE(fails_with(refused, 429));
  EXPECT_TRUE(refused.has("Retry-After: 1"));
  Stream stream(twin, "/api/v1/stream?token=" + kControl);
  EXPECT_EQ(stream.ask(kHeartbeat).at("event"), "receipt");
  EXPECT_EQ(stream.ask(kHeartbeat).at("data").at("error").at("status"), 429);

  EXPECT_EQ(twin.call("GET /api/v1/feeds", "", bearing(kView)).json().at("totals").at("accepted"), 5);
  EXPECT_TRUE(fails_with(twin.call("GET /api/v1/feeds", "", bearing(kView)), 429));
  EXPECT_EQ(twin.call("GET /api/v1/feeds", "", bearing(kControl)).status, 200);
}

TEST(Limits, NeitherViewersNorStrangersCanTakeAllConnections) {
  const Twin twin(guarded({.sockets = 2, .connections = 2}));
  const Stream first(twin, "/live?token=" + kView);
  const Stream second(twin, "/api/v1/stream?token=" + kView);
  EXPECT_EQ(Peer(twin.port()).get("/live", bearing(kView) + kUpgrade), 429);
  const Peer oldest(twin.port());
  const Peer newer(twin.port());
  EXPECT_EQ(Peer(twin.port()).get("/live", bearing(kControl) + kUpgrade), 101);
  oldest.write("GET / HTTP/1.1\r\n" + kLocal + "\r\n");
  EXPECT_EQ(oldest.rest(), "");
  EXPECT_EQ(newer.get("/"), 401);
}

TEST(Limits, ARequestThatNeverEndsIsCutOff) {
  const Twin twin({.limits = {.patience = std::chrono::milliseconds(50)}});
  const Peer slow(twin.port());
  slow.write(kPush + " HTTP/1.1\r\n" + kLocal + "Content-Length: 20\r\n\r\n{");
  EXPECT_EQ(slow.rest(), "");
  slow.write(kHeartbeat.substr(1));
  EXPECT_EQ(slow.rest(), "");
}

TEST(Limits, AClientThatIsBehindLosesAnswersAndGetsOnlyATopicsLatest) {
  Server server(0, {.limits = {.unread = 6}});
  const auto talk = [&](ClientId client, const std::string& /*text*/) {
    // All of this is queued before any of it is sent.
    for (const char* text : {"one", "two", "lost"}) server.tell(client, text);
    for (const char* text : {"old", "new"}) server.tell_latest(client, std::make_shared<const std::string>(text), "a");
    server.tell_latest(client, std::make_shared<const std::string>("other"), "b");
  };
  const std::jthread thread([&] {
    server.run(
        {.api = ApiHandlers{.joined = [](ClientId, Role, std::string_view) {}, .talk = talk, .left = [](ClientId) {}}});
  });
  const Peer peer(server.port());
  EXPECT_EQ(peer.get("/api/v1/stream", kLocal + kUpgrade), 101);
  peer.say("go");
  std::string heard;
  EXPECT_NO_THROW(while (!heard.ends_with("other ")) heard += peer.next_frame() + " ");
  EXPECT_EQ(heard, "one two new other ");
  server.stop();
}

}  // namespace
}  // namespace crossway::serve
