// The routes and the WebSocket, and that docs/openapi.json and docs/api.md tell the truth about them.

#include <fstream>
#include <set>
#include <sstream>

#include "api/twin.hpp"

namespace crossway::serve {
namespace {

std::string doc(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(CROSSWAY_SOURCE_DIR "/docs/" + name).rdbuf();
  return text.str();
}

const Json& spec() {
  static const Json parsed = Json::parse(doc("openapi.json"));
  return parsed;
}

const Json& resolved(const Json& part) {
  return part.contains("$ref") ? spec().at(Json::json_pointer(part["$ref"].get<std::string>().substr(1))) : part;
}

bool is_of(const Json& value, const Json& types) {
  return std::ranges::any_of(types, [&](const Json& type) {
    return type == value.type_name() || (type == "integer" && value.is_number_integer());
  });
}

std::string misfit(const Json& value, const Json& given, const std::string& place = "");

/// Stricter than JSON Schema, in that every member must be described.
std::string misfit_of_members(const Json& value, const Json& schema, const std::string& place) {
  std::string faults;
  for (const Json& key : schema.value("required", Json::array())) {
    if (!value.contains(key.get<std::string>())) faults += std::format("{} lacks {}\n", place, key.dump());
  }
  const Json properties = schema.value("properties", Json::object());
  for (const auto& [key, member] : value.items()) {
    const Json described = properties.value(key, schema.value("additionalProperties", Json()));
    const std::string within = std::format("{}/{}", place, key);
    faults += described.is_object() ? misfit(member, described, within) : within + " is not described\n";
  }
  return faults;
}

/// Empty if the value fits the schema.
std::string misfit(const Json& value, const Json& given, const std::string& place) {
  const Json& schema = resolved(given);
  if (schema.contains("anyOf")) {
    const bool fits =
        std::ranges::any_of(schema["anyOf"], [&](const Json& each) { return misfit(value, each).empty(); });
    return fits ? "" : std::format("{} is none of its forms: {}\n", place, value.dump());
  }
  if (!is_of(value, schema.at("type")) || (schema.contains("enum") && !std::ranges::contains(schema["enum"], value))) {
    return std::format("{} may not be {}\n", place, value.dump());
  }
  if (value.is_object()) return misfit_of_members(value, schema, place);
  if (!value.is_array()) return "";
  std::string faults;
  for (const Json& item : value) faults += misfit(item, schema.at("items"), place + "/*");
  return faults;
}

std::string misfit(const Response& response, const Json& operation) {
  const Json& content = resolved(operation.at("responses").at(std::to_string(response.status))).at("content");
  if (!response.head.contains("Content-Type: " + content.begin().key())) return "the wrong type in " + response.head;
  return content.contains("application/json") ? misfit(response.json(), content.front().at("schema")) : "";
}

TEST(OpenApi, IsServedAndListsJustTheRoutesThatThereAre) {
  const Twin twin;
  EXPECT_EQ(twin.call("GET /api/v1/openapi.json").body, doc("openapi.json"));
  EXPECT_TRUE(spec().at("openapi").get<std::string>().starts_with("3.1."));
  std::set<std::string> described;
  for (const auto& [path, methods] : spec().at("paths").items()) {
    for (const auto& [lower, method] :
         {std::pair{"get", "GET"}, {"post", "POST"}, {"put", "PUT"}, {"delete", "DELETE"}}) {
      const std::string line = std::format("{} {}", method, path);
      if (methods.contains(lower)) described.insert(line);
      EXPECT_EQ(twin.call(line).status == 405, !methods.contains(lower)) << line;
    }
  }
  const std::vector<std::string> routes = api_routes();
  EXPECT_EQ(described, std::set(routes.begin(), routes.end()));
}

TEST(OpenApi, ItsExamplesAreTakenAndEveryReplyFitsItsSchema) {
  const Twin twin;
  const Json& push = spec().at("paths").at("/api/v1/messages").at("post");
  const Json& request = push.at("requestBody").at("content").at("application/json");
  ASSERT_GE(request.at("examples").size(), 6);
  for (const auto& [name, example] : request.at("examples").items()) {
    EXPECT_EQ(misfit(example.at("value"), request.at("schema")), "") << name;
    const Response response = twin.call("POST /api/v1/messages", example.at("value").dump());
    ASSERT_EQ(response.status, 200) << name << response.body;
    EXPECT_EQ(response.json().at("accepted"), response.json().at("receipts").size()) << name << response.body;
    EXPECT_EQ(misfit(response, push), "") << name;
  }
  for (const char* bad : {"{", R"({"type":"closure","road":"nowhere"})"}) {
    EXPECT_EQ(misfit(twin.call("POST /api/v1/messages", bad), push), "") << bad;
  }
  // So that no list is empty.
  Stream stream(twin);
  stream.say(R"({"subscribe":["vehicles","state"],"every_s":0.1})");
  while (stream.next("event", "state").at("data").at("closed_lanes").empty()) continue;
  while (stream.next("event", "vehicles").at("data").at("vehicles").empty()) continue;
  for (const auto& [path, methods] : spec().at("paths").items()) {
    if (!methods.contains("get") || path.ends_with("openapi.json")) continue;
    const Response response = twin.call("GET " + path);
    EXPECT_EQ(response.status, path.ends_with("stream") ? 426 : 200) << path;
    EXPECT_EQ(misfit(response, methods["get"]), "") << path;
  }
}

/// What stands after `opening`, up to any of `closing`. Empty if there is no such thing.
std::string between(const std::string& text, const std::string& opening, const char* closing) {
  const std::size_t found = text.find(opening);
  if (found == std::string::npos) return "";
  const std::size_t start = found + opening.size();
  return text.substr(start, text.find_first_of(closing, start) - start);
}

TEST(Manual, ItsCurlCommandsAndStreamTextsAllWork) {
  const Twin twin;
  Stream stream(twin);
  std::istringstream lines(doc("api.md"));
  int commands = 0;
  int texts = 0;
  for (std::string line; std::getline(lines, line);) {
    for (std::string more; line.ends_with('\\') && std::getline(lines, more);) line.replace(line.size() - 1, 1, more);
    if (line.starts_with("> {")) {
      EXPECT_NE(stream.ask(line.substr(2)).at("event"), "error") << line;
      ++texts;
    }
    if (!line.starts_with("curl ")) continue;
    const std::string body = between(line, "-d '", "'");
    const Response response = twin.call((body.empty() ? "GET " : "POST ") + between(line, ":8642", "' "), body);
    ASSERT_EQ(response.status, 200) << line << response.body;
    EXPECT_TRUE(body.empty() || response.json().at("accepted") == response.json().at("receipts").size())
        << response.body;
    ++commands;
  }
  EXPECT_GE(commands, 8);
  EXPECT_GE(texts, 3);
}

TEST(Routes, OneConnectionCarriesManyCallsAndAPushChangesTheWorld) {
  const Twin twin;
  const Peer peer(twin.port());
  const std::string demand = R"({"type":"demand","scale":1.5,"id":"a"})";
  const Json first = call(peer, "POST /api/v1/messages?feed=main+st%2F1", demand).json();
  EXPECT_EQ(first.at("accepted"), 1);
  EXPECT_EQ(first.at("receipts").at(0).at("feed"), "main st/1");
  EXPECT_EQ(call(peer, "POST /api/v1/messages?feed=main+st%2F1", demand).json().at("repeated"), 1);
  EXPECT_EQ(twin.commands(), 1);
  Json state = call(peer, "GET /api/v1/state").json();
  while (state.at("tick") <= first.at("tick")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    state = call(peer, "GET /api/v1/state").json();
  }
  EXPECT_EQ(state.at("demand_scale"), 1.5);
  EXPECT_TRUE(call(peer, "GET /api/v1/measures.csv").body.contains("NBL"));
}

TEST(Routes, EveryFailureGivesItsCauseAndFix) {
  const Twin twin;
  for (const std::string& body : {std::string(), std::string("{"), std::string("\xff"), std::string(100'000, '[')}) {
    EXPECT_TRUE(fails_with(twin.call("POST /api/v1/messages", body), 400));
  }
  const Response unfit = twin.call("POST /api/v1/messages", R"({"type":"closure","road":"nort"})");
  EXPECT_TRUE(fails_with(unfit, 422));
  EXPECT_TRUE(unfit.json().at("error").dump().contains("north")) << unfit.body;
  EXPECT_TRUE(fails_with(twin.call("GET /api/v2/\xff"), 404));
  EXPECT_TRUE(twin.call("GET /api/v1/stat").body.contains("/api/v1/state"));
  EXPECT_TRUE(fails_with(twin.call("GET /api/v1/messages"), 405));
  EXPECT_TRUE(twin.call("PUT /api/v1/state").has("Allow: GET"));
  EXPECT_EQ(twin.call("POST /site.json").status, 405);
  EXPECT_EQ(twin.commands(), 0);
}

TEST(Routes, TakeABodyInChunksOrAfterContinue) {
  const Twin twin;
  const Peer peer(twin.port());
  const std::string post = "POST /api/v1/messages HTTP/1.1\r\n" + kLocal;
  peer.write(post + "Transfer-Encoding: chunked\r\n\r\n8\r\n{\"type\":\r\nc\r\n\"heartbeat\"}\r\n0\r\n\r\n");
  EXPECT_EQ(response_from(peer).json().at("accepted"), 1);
  peer.write(post + "Expect: 100-continue\r\nContent-Length: 20\r\n\r\n");
  EXPECT_EQ(response_from(peer).status, 100);
  peer.write(kHeartbeat);
  EXPECT_EQ(response_from(peer).json().at("accepted"), 1);
}

TEST(Routes, AReplayIsReadAndTakesNoPushes) {
  const Twin twin({}, true);
  const std::string demand = R"({"type":"demand","scale":2})";
  EXPECT_TRUE(fails_with(twin.call("POST /api/v1/messages", demand), 403));
  EXPECT_EQ(Stream(twin).ask(demand).at("data").at("error").at("status"), 403);
  EXPECT_EQ(twin.call("GET /api/v1/state").json().at("demand_scale"), 1);
  EXPECT_EQ(twin.commands(), 0);
}

TEST(Streams, AnswerEachTextByItsNumberAndOutliveBadOnes) {
  const Twin twin;
  Stream stream(twin, "/api/v1/stream?feed=cabinet");
  for (const char* bad : {"seen", R"({"read":"weather"})", R"({"read":[]})", R"({"subscribe":[7]})",
                          R"({"subscribe":"state","every_s":0})"}) {
    const Json answer = stream.ask(bad);
    EXPECT_EQ(answer.at("event"), "error");
    EXPECT_EQ(answer.at("data").at("error").at("status"), 400) << bad;
  }
  const Json receipt = stream.ask("[" + kHeartbeat + "," + kHeartbeat + "]");
  EXPECT_EQ(receipt.at("event"), "receipt");
  EXPECT_EQ(receipt.at("data").at("accepted"), 2);
  EXPECT_EQ(receipt.at("data").at("receipts").at(0).at("feed"), "cabinet");
  EXPECT_EQ(stream.ask(R"({"read":"site"})").at("data"), twin.call("GET /api/v1/site").json());
}

TEST(Streams, ASubscriptionFollowsTheRunIntoAnotherScenarioUntilItIsDropped) {
  const Twin twin;
  Stream stream(twin);
  EXPECT_EQ(stream.ask(R"({"subscribe":["state","site"],"every_s":0.1})").at("event"), "subscribed");
  const Json tick = stream.next("event", "state").at("data").at("tick");
  while (stream.next("event", "state").at("data").at("tick") == tick) continue;
  const Json name = stream.next("event", "site").at("data").at("name");
  const Stream viewer(twin, "/live");
  viewer.say(R"({"command":"open","scenario":"roundabout"})");
  while (stream.next("event", "site").at("data").at("name") == name) continue;

  EXPECT_EQ(stream.ask(R"({"subscribe":["feeds"],"every_s":0.1})").at("data").at("topics"), Json::array({"feeds"}));
  std::ignore = stream.next("event", "feeds");
  std::ignore = stream.next("event", "feeds");
  for (int i = 0; i < 3; ++i) EXPECT_EQ(Json::parse(stream.peer().next_frame()).at("event"), "feeds");
}

}  // namespace
}  // namespace crossway::serve
