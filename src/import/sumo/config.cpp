#include "import/sumo/config.hpp"

#include <algorithm>
#include <cstdint>
#include <system_error>

#include "import/sumo/departure.hpp"
#include "import/sumo/values.hpp"
#include "import/xml/reader.hpp"

namespace crossway::sumo {
namespace {

constexpr double kShortestStep = 0.02;
constexpr double kLongestStep = 1;

bool is_one_of(std::string_view name, std::string_view names) { return std::ranges::contains(xml::split(names), name); }

/// Commas separate files. So do spaces and semicolons in old configurations, unless a file has that very name.
std::vector<InputFile> files_in(const xml::Element& option, std::string_view attribute) {
  const Source source = option.source();
  const auto exists = [&](std::string_view name) {
    std::error_code ignored;
    return std::filesystem::exists(resolve_path(name, source.file), ignored);
  };
  std::vector<InputFile> files;
  for (const std::string_view whole : xml::split(option.required(attribute), ",")) {
    auto names = xml::split(whole, " ;");
    if (exists(whole) || std::ranges::none_of(names, exists)) names = {whole};
    for (const std::string_view name : names) files.push_back({resolve_path(name, source.file), source});
  }
  return files;
}

class ConfigReader {
 public:
  explicit ConfigReader(Skipped& skipped) : skipped_(&skipped) {}

  void read(const xml::Element& option) {
    const std::string_view value = option.has("v") ? "v" : "value";
    if (!option.has(value)) return;
    read_files(option, value);
    read_run(option, value);
    read_behaviour(option, value);
  }

  Config finish(const std::filesystem::path& file) {
    if (config_.network.path.empty()) {
      throw InputError({.file = file.string()}, "the configuration names no network",
                       R"(add <net-file value="NAME.net.xml"/> inside <input>)");
    }
    if (end_ >= 0) {
      if (end_ <= config_.run.clock_start) {
        throw InputError(end_source_, "the run ends before it begins", "make <end> later than <begin>");
      }
      config_.run.duration = end_ - config_.run.clock_start;
    }
    return config_;
  }

 private:
  void read_files(const xml::Element& option, std::string_view value) {
    if (is_one_of(option.name(), "net-file net n")) {
      const auto files = files_in(option, value);
      if (files.size() != 1) option.reject(value, "the name of one network file");
      config_.network = files.front();
    }
    if (is_one_of(option.name(), "route-files routes r")) config_.route_files = files_in(option, value);
    if (is_one_of(option.name(), "additional-files additional a")) config_.additional_files = files_in(option, value);
  }

  void read_run(const xml::Element& option, std::string_view value) {
    const std::string_view name = option.name();
    RunSettings& run = config_.run;
    if (is_one_of(name, "begin b")) run.clock_start = read_time(option, value).value_or(0);
    if (is_one_of(name, "end e")) {
      end_ = read_time(option, value).value_or(-1);
      end_source_ = option.source();
    }
    if (name == "seed") run.seed = static_cast<std::uint32_t>(option.integer(value).value_or(1));
    if (name == "scale") run.demand_scale = option.non_negative(value).value_or(1);
    if (name == "step-length") {
      const double step = read_time(option, value).value_or(run.step);
      if (step <= 0) option.reject(value, "a time above zero");
      run.step = std::clamp(step, kShortestStep, kLongestStep);
      if (run.step != step) skipped_->add_simplified("step-length brought within 0.02 to 1 s");
    }
  }

  void read_behaviour(const xml::Element& option, std::string_view value) {
    const std::string_view name = option.name();
    if (name == "ignore-route-errors") config_.ignores_route_errors = option.flag(value);
    if (name == "tls.all-off") config_.signals_off = option.flag(value);
    if (name == "default.departlane") read_depart_lane(option, value, config_.departure);
    if (name == "default.departspeed") read_depart_speed(option, value, config_.departure);
    if (name == "default.speeddev" && option.number(value) >= 0) config_.speed_deviation = option.number(value);
    if (is_one_of(name,
                  "load-state weight-files lateral-resolution max-depart-delay max-num-vehicles mesosim "
                  "random-depart-offset device.rerouting.probability")) {
      skipped_->add("option " + std::string(name));
    }
  }

  Skipped* skipped_;
  Config config_;
  double end_ = -1;
  Source end_source_;
};

}  // namespace

Config read_config(const std::filesystem::path& file, Skipped& skipped) {
  ConfigReader reader(skipped);
  xml::read(file, {}, {.open = [&](const xml::Element& option, int /*depth*/) {
              reader.read(option);
              return true;
            }});
  return reader.finish(file);
}

}  // namespace crossway::sumo
