#include "cli/options.hpp"

#include <CLI/CLI.hpp>
#include <limits>

#include "cli/flags.hpp"
#include "cli/map_options.hpp"
#include "cli/study_options.hpp"
#include "core/error.hpp"

namespace crossway::cli {
namespace {

void add_map_options(Flags flags, MapOptions& options) {
  flags.text("--bbox", options.bbox, "Cut this part out of a map, in degrees", "W,S,E,N");
  flags.text("--driving-side", options.driving_side, "The side that traffic keeps to", "left|right");
  flags.file("--elevation", options.elevation, "Lay a map on the heights of a GeoTIFF or an SRTM tile");
}

void add_run_settings(Flags flags, ScenarioOptions& options) {
  flags.number("--duration", options.duration, {1e-3, 1e9, "a number of seconds above 0, such as 3600"},
               "Seconds to simulate", "S");
  flags.number("--step", options.step, {0.02, 1.0, "a number of seconds from 0.02 to 1"},
               "Seconds in a step, from 0.02 to 1", "S");
  flags.number("--seed", options.seed, {0, std::numeric_limits<std::uint64_t>::max(), "a whole number, 0 or more"},
               "The same seed gives the same run");
  flags.number("--threads", options.threads, {1, 1024, "a whole number from 1 to 1024"},
               "Threads to use; the result is the same on any number");
  flags.number("--demand-scale", options.demand_scale, {0.0, 1000.0, "a factor from 0 to 1000, such as 1.5"},
               "Multiply all demand", "X");
  flags.number("--warm-up", options.warm_up, {0.0, 1e9, "a number of seconds, such as 300"},
               "Seconds at the start that results leave out", "S");
  flags.number("--interval", options.interval, {10.0, 1e9, "a number of seconds from 10, such as 900"},
               "Seconds in each interval of the results", "S");
  flags.list("--set", options.overrides, "Override a value of the scenario; may be repeated", "KEY=VALUE");
}

CLI::App& add_command(CLI::App& app, Options& options, Options::Action action, const std::string& name,
                      const std::string& help) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.callback([&options, action] { options.action = action; });
  command
      .add_option("SCENARIO", options.scenario.file, "A .toml or .sumocfg file, or a map: .osm, .osm.gz or .osm.pbf")
      ->type_name("")
      ->required();
  add_run_settings(Flags(command), options.scenario);
  Flags(command).file("--restore", options.scenario.restore, "Start from a snapshot of this scenario");
  return command;
}

void add_recording_options(CLI::App& command, Options& options) {
  Flags(command).file("--record", options.record, "Write every command to a recording, as it is given");
  Flags(command).file("--replay", options.replay, "Play a recording of this scenario, and compare its state_hash");
}

void add_serving_options(CLI::App& command, Options& options) {
  Flags(command).number("--port", options.port, {0, 65535, "a port from 1 to 65535, or 0 to have one chosen"},
                        "The port to serve on");
  command.add_flag("--no-open", options.no_open, "Print the address without opening a browser");
  add_live_options(Flags(command), options.live);
}

void add_studies(CLI::App& app, Options& options) {
  CLI::App& compare =
      *app.add_subcommand("compare", "Run scenarios or a sweep on paired seeds, and give their differences");
  compare.callback([&options] { options.action = Options::Action::Compare; });
  compare.add_option("SCENARIO", options.study.files, "One or more. Differences are from the first")
      ->type_name("")
      ->take_all()
      ->required();
  add_run_settings(Flags(compare), options.scenario);
  add_compare_options(Flags(compare), options);

  CLI::App& optimize = add_command(app, options, Options::Action::Optimize, "optimize",
                                   "Search for better cycles, splits and offsets, and write the plan");
  optimize.remove_option(optimize.get_option("--restore"));
  add_optimize_options(Flags(optimize), options);
}

void add_commands(CLI::App& app, Options& options) {
  using enum Options::Action;
  CLI::App& view = add_command(app, options, View, "view", "Show a scenario live in the browser");
  add_serving_options(view, options);
  add_recording_options(view, options);

  CLI::App& edit =
      add_command(app, options, Edit, "edit", "Show a scenario with the editor open, or start an empty one");
  edit.get_option("SCENARIO")
      ->required(false)
      ->description("A .toml file, which need not exist, a .sumocfg file or a map");
  add_serving_options(edit, options);

  CLI::App& run = add_command(app, options, Run, "run", "Simulate a scenario as fast as possible, and sum it up");
  Flags(run).file("--summary", options.outputs.summary, "Write the results as JSON; - is standard output");
  Flags(run).file("--trajectories", options.outputs.trajectories, "Write every body's pose at every step as CSV");
  Flags(run).file("--telemetry", options.outputs.telemetry,
                  "Write each rigid-body car's engine, controls and wheels at every step as CSV");
  Flags(run).file("--lights", options.outputs.lights, "Write every change of every light as CSV");
  Flags(run).file("--save", options.outputs.save, "Write a snapshot of the final state, for --restore");
  Flags(run).file("--report", options.outputs.report, "Write a report as one HTML page");
  Flags(run).file("--tables", options.outputs.tables, "Write the report's tables as CSV");
  add_recording_options(run, options);

  add_command(app, options, Check, "check", "Lay a scenario out, and report what it holds and what is wrong");
  add_studies(app, options);

  CLI::App& exporter = add_command(app, options, Export, "export", "Write a live web page, or the site as a 3D model");
  exporter.remove_option(exporter.get_option("--restore"));
  Flags(exporter).text("--web", options.web, "Write a folder in which the engine runs, for any web server", "FOLDER");
  Flags(exporter).file("--gltf", options.gltf, "Write roads, buildings, terrain and baked light as binary glTF");

  CLI::App& import =
      *app.add_subcommand("import", "Write a TOML file from a map or a Synchro file, and report how it was read");
  import.callback([&options] { options.action = Import; });
  import
      .add_option("FILE", options.scenario.file,
                  "A map (.osm, .osm.gz or .osm.pbf), a .sumocfg file or a Synchro UTDF file")
      ->type_name("")
      ->required();
  Flags(import).file("-o,--output", options.site, "The .toml file to write or update; - is standard output");
  Flags(import).text("--nodes", options.nodes, "Take only these junctions of a UTDF file", "N,N");
  Flags(import).list("--set", options.scenario.overrides,
                     "Set a key of [import], as in import.traffic=2; may be repeated", "KEY=VALUE");
}

/// Refuses the first word that nothing took, and suggests what was meant.
void refuse_leftovers(const CLI::App& app) {
  const std::vector<std::string> leftovers = app.remaining(true);
  if (leftovers.empty()) return;
  std::vector<std::string> known;
  std::string name = "crossway";
  if (app.get_subcommands().empty()) {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  } else {
    const CLI::App& command = *app.get_subcommands().front();
    name += " " + command.get_name();
    for (const CLI::Option* option : command.get_options()) known.push_back(option->get_name());
  }
  const std::string nearest = nearest_name(leftovers.front(), known);
  throw InputError({}, '"' + leftovers.front() + "\" is not something that `" + name + "` takes",
                   (nearest.empty() ? "see `" : "did you mean " + nearest + "? See `") + name + " --help`");
}

}  // namespace

Options parse_options(int argc, const char* const* argv) {
  Options options;
  CLI::App app("Crossway: live 3D traffic for a real place.", "crossway");
  app.set_version_flag("--version", "crossway " CROSSWAY_VERSION);
  app.option_defaults()->take_last();
  app.allow_extras()->require_subcommand(0, 1);
  add_commands(app, options);
  MapOptions map_options;
  for (CLI::App* command : app.get_subcommands({})) {
    add_map_options(Flags(*command), map_options);
    add_field_options(Flags(*command), options.field);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    return {.text = version.what() + std::string("\n")};
  } catch (const CLI::Success&) {
    return {.text = app.help()};
  } catch (const CLI::ParseError& error) {
    throw InputError({}, error.what(), "see `crossway COMMAND --help`");
  }
  refuse_leftovers(app);
  if (options.action == Options::Action::Print) {
    throw InputError({}, "no command was given", "try `crossway view SCENARIO`, or see `crossway --help`");
  }
  const auto add_flags_to = [&](ScenarioOptions& scenario) {
    scenario.overrides.append_range(as_overrides(map_options, scenario.file));
    // They come first, so that --set can change them.
    scenario.overrides.insert_range(scenario.overrides.begin(),
                                    as_overrides(options.field, options.action == Options::Action::Import));
  };
  if (options.action == Options::Action::Compare) {
    options.study.variants = variants_of(options);
    for (VariantOptions& variant : options.study.variants) add_flags_to(variant.scenario);
  } else {
    add_flags_to(options.scenario);
  }
  options.scenario.may_be_empty = options.action == Options::Action::Edit;
  return options;
}

}  // namespace crossway::cli
