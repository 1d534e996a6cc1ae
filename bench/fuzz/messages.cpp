// The readers of what is given to a world that runs.

#include <map>
#include <memory>

#include "core/disk.hpp"
#include "edit/editor.hpp"
#include "edit/loader.hpp"
#include "import/load.hpp"
#include "layout/layout.hpp"
#include "live/feeds.hpp"
#include "live/readings.hpp"
#include "serve/audience.hpp"
#include "serve/orders.hpp"
#include "serve/questions.hpp"
#include "targets.hpp"
#include "world/replay.hpp"
#include "world/snapshot/document.hpp"
#include "world/snapshot/hasher.hpp"

namespace crossway::fuzz {
namespace {

constexpr std::array kStored{"format1/tee.sumocfg", "format1/actuated.toml", "format2/fair.toml",
                             "format2/knoll.toml",  "format2/robots.toml",   "format2/rush.toml"};

std::string path_of(const std::string& stored) { return CROSSWAY_SOURCE_DIR "/tests/world/data/" + stored; }

World world_of(const std::string& stored) {
  static std::map<std::string, std::pair<std::shared_ptr<const Site>, RunSettings>> known;
  auto& [site, settings] = known[stored];
  if (!site) {
    const Scenario scenario = load_scenario(path_of(stored));
    site = std::make_shared<const Site>(lay_out(scenario));
    settings = scenario.run;
  }
  return {site, settings};
}

std::string sealed(const std::string& text) {
  const std::string body = text.substr(0, text.rfind(R"(,"checksum":)"));
  return body + R"(,"checksum":")" + snapshot::hex(snapshot::hash_of(std::string_view(body))) + "\"}";
}

void replay(World& world, const std::string& text) {
  Replay replay(read_recording(text, "a.jsonl", world.site()));
  for (int step = 0; step < 8; ++step) {
    replay.feed(world);
    world.step();
  }
}

void edit_with(const std::string& request) {
  static const std::string text = content_of(path_of("format2/fair.toml")).value_or("");
  static edit::Editor editor(text, edit::loader_for("site.toml"));
  while (editor.undo()) {
  }
  editor.apply(edit::from_json(request));
}

}  // namespace

void try_snapshot(const Parts& parts) {
  if (!std::ranges::contains(kStored, parts[0])) return;
  World world = world_of(parts[0]);
  if (parts[1].contains("\"recording\"")) {
    replay(world, parts[1]);
    return;
  }
  world.restore(sealed(parts[1]), "a.snapshot");
  std::ignore = world.state_hash();
}

void try_messages(const Parts& parts) {
  if (parts[0].contains("\"op\"")) {
    edit_with(parts[0]);
    return;
  }
  World world = world_of("format2/fair.toml");
  const serve::Records records(world);
  live::Feeds feeds(5);
  feeds.attach(world, [&](const live::Action& action) { world.submit({.tick = world.tick(), .action = action}); });
  for (const std::string& text : parts) {
    const std::vector<live::Message> messages = live::read_messages(text, "", false);
    std::vector<live::Verdict> verdicts;
    verdicts.reserve(messages.size());
    for (const live::Message& message : messages) verdicts.push_back(feeds.take(message, world.time()));
    live::receipt_json(world, messages, verdicts);
    serve::parse_camera(text);
    serve::parse_order(text, &world.site());
    serve::answer(world, records, text);
    world.step();
    feeds.watch(world.time());
  }
}

}  // namespace crossway::fuzz
