#include "live/message.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <format>
#include <unordered_map>
#include <utility>

#include "core/json.hpp"
#include "live/fields.hpp"
#include "live/settings.hpp"

namespace crossway::live {
namespace {

using Order = ControlSignal::Order;

constexpr int kDeepest = 16;
constexpr double kDay = 86400;
constexpr std::uint64_t kLargestCount = 10'000;
constexpr std::uint64_t kHighestNumber = 255;
/// As seconds, this is in the year 5138; as milliseconds, in 1973.
constexpr double kMilliseconds = 1e11;
/// What a batch may say for all its messages.
constexpr std::array kShared{"feed", "session", "id", "seq", "time", "period", "junction"};

constexpr auto kColours = std::to_array<Choice<Aspect>>(
    {{"green", Aspect::Green}, {"yellow", Aspect::Yellow}, {"amber", Aspect::Yellow}, {"red", Aspect::Red}});
constexpr auto kWalks = std::to_array<Choice<Aspect>>({{"walk", Aspect::Green},
                                                       {"clearance", Aspect::Yellow},
                                                       {"dont_walk", Aspect::Red},
                                                       {"green", Aspect::Green},
                                                       {"yellow", Aspect::Yellow},
                                                       {"flashing", Aspect::Yellow},
                                                       {"red", Aspect::Red}});
constexpr auto kOrders = std::to_array<Choice<Order>>(
    {{"plan", Order::RunPlan}, {"hold", Order::HoldPhase}, {"flash", Order::Flash}, {"resume", Order::Resume}});

std::optional<std::map<int, Aspect>> numbered(Fields& fields, const std::string& key,
                                              std::span<const Choice<Aspect>> choices) {
  const Json* table = fields.table(key);
  if (table == nullptr) return std::nullopt;
  std::map<int, Aspect> aspects;
  for (const auto& [name, value] : table->items()) {
    std::uint8_t number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error != std::errc{} || end != name.data() + name.size() || number == 0) {
      throw Malformed(std::format(R"("{}" has the key {}; give phase numbers from 1 to 255)", key, shown(name)));
    }
    aspects[number] = choice_of(value, std::format("{}.{}", key, name), choices);
  }
  return aspects;
}

SignalState read_signal(Fields& fields) {
  SignalState state;
  if (const Json* order = fields.find("order")) {
    state.order = choice_of<Order>(*order, "order", kOrders);
    if (state.order == Order::RunPlan) state.plan = name_of(fields.need("plan"), "plan");
    if (state.order == Order::HoldPhase) state.phase = whole_of(fields.need("phase"), "phase", kHighestNumber);
    return state;
  }
  state.phases = numbered(fields, "phases", kColours);
  state.walks = numbered(fields, "walks", kWalks);
  const Json* groups = fields.table("groups");
  if (groups == nullptr && !state.phases) throw Malformed(R"(a signal message needs "phases", "groups" or "order")");
  if (groups == nullptr) return state;
  for (const auto& [name, value] : groups->items()) {
    state.groups[name] = choice_of<Aspect>(value, "groups." + name.substr(0, kLongestName), kAspects);
  }
  return state;
}

Count read_count(Fields& fields) {
  Count count{.interval = number_of(fields.need("interval"), "interval", kDay), .vehicle_class = fields.name("class")};
  if (const Json* counts = fields.table("counts")) {
    for (const auto& [name, value] : counts->items()) {
      count.vehicles[name] = whole_of(value, "counts." + name.substr(0, kLongestName), kLargestCount);
    }
  } else {
    const std::string movement = name_of(fields.need("movement"), "movement");
    count.vehicles[movement] = whole_of(fields.need("count"), "count", kLargestCount);
  }
  return count;
}

DetectorHit read_detector(Fields& fields) {
  DetectorHit hit{.phase = fields.whole("phase", kHighestNumber),
                  .name = fields.name("movement"),
                  .call = fields.flag("call", true),
                  .vehicle = fields.flag("vehicle", false),
                  .pedestrian = fields.flag("pedestrian", false),
                  .lane = fields.whole("lane", kHighestNumber),
                  .vehicle_class = fields.name("class")};
  if (hit.name.empty()) hit.name = fields.name("group");
  if (!hit.phase && hit.name.empty()) throw Malformed(R"(a detector message needs "phase", "movement" or "group")");
  if (hit.vehicle && hit.pedestrian) throw Malformed(R"(it cannot be both "vehicle" and "pedestrian")");
  if (!hit.vehicle && !hit.call) throw Malformed(R"(without "call" or "vehicle" it does nothing)");
  return hit;
}

void read_body(Fields& fields, Message& message) {
  const std::string type = name_of(fields.need("type"), "type");
  message.junction = fields.name("junction");
  if (type == "signal") {
    message.body = read_signal(fields);
  } else if (type == "count") {
    message.body = read_count(fields);
  } else if (type == "detector") {
    message.body = read_detector(fields);
  } else if (type == "demand") {
    message.body = Demand{.scale = number_of(fields.need("scale"), "scale", 100), .flow = fields.name("flow")};
  } else if (type == "closure") {
    const std::string road = name_of(fields.need("road"), "road");
    message.body =
        Closure{.road = road, .lane = fields.whole("lane", kHighestNumber), .closed = fields.flag("closed", true)};
  } else if (type != "heartbeat") {
    throw Malformed(
        std::format(R"("type" is {}; give signal, count, detector, demand, closure or heartbeat)", shown(type)));
  }
}

double time_of(const Json& value) {
  if (value.is_number()) {
    const double time = number_of(value, "time", 100 * kMilliseconds);
    return time < kMilliseconds ? time : time / 1000;
  }
  if (const auto time = value.is_string() ? time_in(value.get<std::string>()) : std::nullopt) return *time;
  throw Malformed(
      std::format(R"("time" is {}; give seconds since 1970, or as in "2026-03-18T17:15:00Z")", shown(value)));
}

void read_envelope(Fields& fields, Envelope& envelope) {
  if (const Json* feed = fields.find("feed")) envelope.feed = name_of(*feed, "feed");
  if (const Json* id = fields.find("id")) {
    const std::string name = name_of(*id, "id");
    envelope.id = id->is_string() ? id->dump() : name;
  }
  if (const Json* seq = fields.find("seq")) envelope.seq = whole_of(*seq, "seq", std::uint64_t{1} << 63U);
  envelope.session = fields.name("session");
  if (const Json* time = fields.find("time")) envelope.time = time_of(*time);
  if (const Json* period = fields.find("period")) envelope.period = number_of(*period, "period", kDay);
}

Message read_message(const Json& object, Message message) {
  try {
    if (!object.is_object()) throw Malformed(std::format("a message is a JSON object, and this is {}", shown(object)));
    Fields fields(object);
    read_envelope(fields, message.envelope);
    read_body(fields, message);
    fields.find("meta");
    fields.refuse_others();
    message.envelope.content = std::hash<std::string>()(object.dump());
  } catch (const Malformed& error) {
    message.fault = error.what();
  }
  return message;
}

/// Takes the shared keys of `batch` into each of `items`.
std::vector<Message> read_batch(Json& items, const Json& batch, const Message& blank) {
  if (!items.is_array()) throw Malformed(R"("messages" is not an array)");
  if (items.size() > kLargestBatch) {
    throw Malformed(std::format("the batch has {} messages; send at most {} at once", items.size(), kLargestBatch));
  }
  std::vector<Message> messages;
  messages.reserve(items.size());
  std::unordered_map<std::uint64_t, std::uint32_t> twins;
  for (Json& item : items) {
    const auto lacks = [&](const char* key) { return item.is_object() && !item.contains(key) && batch.contains(key); };
    const bool shares_a_number = lacks("id") || lacks("seq");
    for (const char* key : kShared) {
      if (lacks(key)) item[key] = batch[key];
    }
    Envelope& envelope = messages.emplace_back(read_message(item, blank)).envelope;
    if (shares_a_number) {
      envelope.part = messages.size();
    } else if (envelope.id.empty() && !envelope.seq) {
      envelope.part = twins[envelope.content]++;
    }
  }
  return messages;
}

Json parsed(std::string_view text) {
  if (text.size() > kMostBytes) throw Malformed(std::format("it has more than {} bytes", kMostBytes));
  if (is_nested_beyond(text, kDeepest)) throw Malformed(std::format("it is nested more than {} deep", kDeepest));
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw Malformed(std::format("it is not JSON: {}", what.substr(what.find(' ') + 1, 200)));
  }
}

}  // namespace

std::vector<Message> read_messages(std::string_view text, const std::string& feed, bool retained) {
  Message blank{.envelope = {.feed = feed.empty() ? "default" : feed.substr(0, kLongestName), .retained = retained}};
  try {
    Json whole = parsed(text);
    if (whole.is_array()) return read_batch(whole, Json::object(), blank);
    if (!whole.contains("messages")) return {read_message(whole, blank)};
    // Checked here once, so that nothing large is copied into every message.
    Fields fields(whole);
    read_envelope(fields, blank.envelope);
    fields.name("junction");
    fields.find("messages");
    fields.find("meta");
    fields.refuse_others();
    return read_batch(whole["messages"], whole, {.envelope = {.feed = blank.envelope.feed, .retained = retained}});
  } catch (const Malformed& error) {
    blank.fault = error.what();
    return {blank};
  }
}

std::optional<double> time_in(std::string_view text) {
  const auto take = [&](auto& number, std::string_view then) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    if (error != std::errc{} || then.empty()) return error == std::errc{};
    if (text.empty() || !then.contains(text.front())) return false;
    text.remove_prefix(1);
    return true;
  };
  std::int16_t year = 0;
  std::uint8_t month = 0;
  std::uint8_t day = 0;
  std::uint8_t hour = 0;
  std::uint8_t minute = 0;
  double second = 0;
  const bool is_whole = text.size() < 64 && take(year, "-") && take(month, "-") && take(day, "Tt ") &&
                        take(hour, ":") && take(minute, ":") && take(second, "");
  const auto date = std::chrono::year(year) / std::chrono::month(month) / std::chrono::day(day);
  const bool is_valid = date.ok() && hour < 24 && minute < 60 && second >= 0 && second < 61;
  if (!is_whole || !is_valid) return std::nullopt;
  const double days = std::chrono::sys_days(date).time_since_epoch().count();
  const double local = (days * kDay) + (hour * 3600.0) + (minute * 60.0) + second;
  if (text.empty() || text == "Z" || text == "z") return local;
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  const double sign = text.starts_with('+') ? 1 : -1;
  text.remove_prefix(1);
  std::uint16_t hours = 0;
  std::uint16_t minutes = 0;
  const bool is_packed = text.size() == 4 && !text.contains(':');
  const bool has_offset = text.contains(':') ? take(hours, ":") && take(minutes, "") : take(hours, "");
  if (!has_offset || !text.empty()) return std::nullopt;
  if (is_packed) minutes = std::exchange(hours, hours / 100) % 100;
  return local - (sign * ((hours * 3600.0) + (minutes * 60.0)));
}

}  // namespace crossway::live
