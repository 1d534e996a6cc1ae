#include "world/recording.hpp"

#include <algorithm>
#include <charconv>
#include <format>
#include <limits>

#include "core/json.hpp"
#include "world/snapshot/document.hpp"
#include "world/snapshot/fingerprint.hpp"
#include "world/snapshot/reader.hpp"
#include "world/snapshot/writer.hpp"

namespace crossway {
namespace {

using snapshot::Json;
using snapshot::Misfit;

constexpr int kFormat = 1;
constexpr std::uint64_t kMostTicks = std::uint64_t{1} << 40U;

std::string line_of(const Json& json) { return json_text(json) + '\n'; }

Json describe_site(const Site& site) {
  Json json{{"name", site.name}};
  for (const snapshot::Part& part : snapshot::parts_of_site()) json[part.key] = snapshot::hex(part.fingerprint(site));
  return json;
}

std::uint64_t whole_at(const Json& json, const char* key, std::uint64_t most) {
  const Json& value = json.at(key);
  if (value.is_number_unsigned() && value.get<std::uint64_t>() <= most) return value.get<std::uint64_t>();
  throw Misfit(std::format("\"{}\" is not a whole number from 0 to {}", key, most));
}

double number_at(const Json& json, const char* key, double least, double most) {
  const Json& value = json.at(key);
  if (value.is_number() && value.get<double>() >= least && value.get<double>() <= most) return value.get<double>();
  throw Misfit(std::format("\"{}\" is not a number from {:g} to {:g}", key, least, most));
}

Moment read_moment(const Json& json) {
  return {whole_at(json, "tick", kMostTicks), static_cast<std::uint32_t>(whole_at(json, "substep", 10'000))};
}

/// One version always lays a scenario out in the same way. Another may not, so there the title counts too.
void check_site(const Json& theirs, const Site& site, const Source& source, Recording& recording) {
  const auto title = theirs.at("name").get<std::string>();
  for (const snapshot::Part& part : snapshot::parts_of_site()) {
    if (!theirs.contains(part.key) || theirs.at(part.key) == snapshot::hex(part.fingerprint(site))) continue;
    if (recording.is_of_this_version || title != site.name) {
      throw InputError(source,
                       std::format("this recording is of another site, '{}': it has other {}", title, part.words),
                       "give the scenario and the --set options that it was recorded with");
    }
    recording.warnings.push_back(std::format(
        "{} is from Crossway {}, and its site had other {}: make sure that this is the scenario that was recorded",
        source.file, recording.version, part.words));
    return;
  }
}

void read_header(const Json& header, const Site& site, const Source& source, Recording& recording) {
  if (!header.contains("crossway") || header.at("crossway") != "recording") {
    throw InputError(source, "this is not a recording", "name a file that --record wrote, in UTF-8");
  }
  if (const std::uint64_t format = whole_at(header, "format", kMostTicks); format > kFormat) {
    throw InputError(source, std::format("this recording has format {}, and this Crossway reads {}", format, kFormat),
                     "open it with a newer Crossway");
  }
  header.at("version").get_to(recording.version);
  recording.is_of_this_version = recording.version == snapshot::version();
  recording.settings = {.step = number_at(header, "step", 1e-3, 1e3),
                        .clock_start = number_at(header, "clock_start", -1e12, 1e12),
                        .seed = whole_at(header, "seed", std::numeric_limits<std::uint64_t>::max()),
                        .demand_scale = number_at(header, "demand_scale", 0, 1e6)};
  check_site(header.at("site"), site, source, recording);
}

/// The reader of snapshots skips unknown keys, and rounds a number to its field.
void check_all_taken(const Json& given, const Json& taken) {
  for (const auto& [key, value] : given.items()) {
    if (!taken.contains(key)) throw Misfit(std::format("\"{}\" is not a key of this command", key));
    if (value.is_object()) {
      check_all_taken(value, taken.at(key));
    } else if (value != taken.at(key)) {
      throw Misfit(std::format("\"{}\" has a value that it cannot take", key));
    }
  }
}

bool is_known(const TakeWheel& action) { return action.order <= TakeWheel::Order::Leave; }
bool is_known(const Play& action) { return action.order <= Play::Order::Loop && action.difficulty <= Difficulty::Hard; }
bool is_known(const ControlCar& action) { return action.order <= ControlCar::Order::Reset; }
bool is_known(const ControlSignal& action) { return action.order <= ControlSignal::Order::Mirror; }
bool is_known(const auto& /*action*/) { return true; }

Command read_command(const Json& line, snapshot::Reader& reader, const Site& site) {
  const Moment moment = read_moment(line);
  Command command{.tick = moment.tick, .substep = moment.substep};
  reader.read(line.at("action"), command.action);
  check_all_taken(line.at("action"), snapshot::Writer(site).write(command.action));
  if (!std::visit([](const auto& action) { return is_known(action); }, command.action)) {
    throw Misfit("its order or difficulty is unknown");
  }
  return command;
}

void read_end(const Json& end, Recording& recording) {
  recording.end = read_moment(end);
  const auto text = end.at("state_hash").get<std::string>();
  std::uint64_t hash = 0;
  std::from_chars(text.data(), text.data() + text.size(), hash, 16);
  if (snapshot::hex(hash) != text) throw Misfit(R"("state_hash" is not 16 hexadecimal digits)");
  recording.state_hash = hash;
}

void read_line(const Json& line, snapshot::Reader& reader, const Site& site, Recording& recording) {
  if (!line.is_object()) throw Misfit("it is not one whole JSON object");
  if (recording.state_hash) throw Misfit("it comes after the line that ends the recording");
  if (line.contains("end")) {
    read_end(line.at("end"), recording);
  } else {
    recording.commands.push_back(read_command(line, reader, site));
    recording.end = std::max(recording.end, Moment{.tick = recording.commands.back().tick + 1});
  }
}

InputError damaged(const Source& source, std::string_view cause) {
  // The library's messages start with a code of their own.
  if (cause.starts_with("[json.")) cause.remove_prefix(cause.find(' ') + 1);
  return {
      source, std::format("this line of the recording is damaged: {}", cause),
      source.line == 1 ? "record the run again" : "mend it, or remove it and all that follows to play what is left"};
}

}  // namespace

std::string recording_header(const World& world) {
  const RunSettings& settings = world.settings();
  return line_of({{"crossway", "recording"},
                  {"format", kFormat},
                  {"version", snapshot::version()},
                  {"step", settings.step},
                  {"seed", settings.seed},
                  {"demand_scale", settings.demand_scale},
                  {"clock_start", settings.clock_start},
                  {"site", describe_site(world.site())}});
}

std::string recording_line(const Site& site, const Command& command) {
  return line_of(
      {{"tick", command.tick}, {"substep", command.substep}, {"action", snapshot::Writer(site).write(command.action)}});
}

std::string recording_end(const World& world) {
  const Json end{
      {"tick", world.tick()}, {"substep", world.substeps_done()}, {"state_hash", snapshot::hex(world.state_hash())}};
  return line_of({{"end", end}});
}

Recording read_recording(std::string_view text, const std::string& file, const Site& site) {
  Recording recording;
  Source source{.file = file, .line = 1};
  const auto take_line = [&] {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
  };
  const bool last_line_is_whole = text.ends_with('\n');
  try {
    read_header(parse_json<Json>(take_line()), site, source, recording);
    using enum snapshot::Reader::Age;
    snapshot::Reader reader(site, recording.is_of_this_version ? ThisVersion : OtherVersion);
    while (!text.empty()) {
      ++source.line;
      const std::string_view line = take_line();
      if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
      const Json json = parse_json<Json>(line);
      // The engine was stopped in the middle of writing it.
      if (json.is_discarded() && text.empty() && !last_line_is_whole) break;
      read_line(json, reader, site, recording);
    }
  } catch (const Json::exception& error) {
    throw damaged(source, error.what());
  } catch (const Misfit& error) {
    throw damaged(source, error.what());
  }
  if (!recording.state_hash) {
    recording.warnings.push_back(
        std::format("{} is cut off at line {}. It plays up to its last command, and has no state_hash to compare", file,
                    source.line));
  }
  return recording;
}

}  // namespace crossway
