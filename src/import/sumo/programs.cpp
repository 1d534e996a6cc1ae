#include "import/sumo/programs.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <numeric>
#include <utility>

namespace crossway::sumo {
namespace {

/// For an actuated phase that has a minimum and no maximum.
constexpr double kLongestPhase = 86400;
/// For an actuated phase whose minimum is zero.
constexpr double kShortestPhase = 1;

Aspect aspect_of(char letter, const xml::Element& phase) {
  switch (letter) {
    case 'r':
    case 'R':
      return Aspect::Red;
    case 'u':
      return Aspect::RedYellow;
    case 'y':
    case 'Y':
      return Aspect::Yellow;
    case 'G':
      return Aspect::Green;
    case 'g':
      return Aspect::Permitted;
    case 's':
      return Aspect::StopThenGo;
    case 'o':
      return Aspect::Flashing;
    case 'O':
      return Aspect::Dark;
    default:
      phase.reject("state", "one of r, u, y, G, g, s, o and O for each link");
  }
}

Stage read_stage(const xml::Element& phase, double duration, bool is_actuated) {
  Stage stage{.min_duration = duration, .max_duration = duration};
  for (const char letter : phase.required("state")) stage.aspects.push_back(aspect_of(letter, phase));
  if (!is_actuated) return stage;
  const double shortest = read_time(phase, "minDur").value_or(-1);
  const double longest = read_time(phase, "maxDur").value_or(-1);
  if (shortest >= 0) {
    stage.min_duration = shortest > 0 ? shortest : kShortestPhase;
    stage.max_duration = kLongestPhase;
  }
  if (longest >= 0) stage.max_duration = std::max(longest, stage.min_duration);
  return stage;
}

/// A NEMA phase is a green that carries its own yellow and red times.
void add_clearance(std::vector<Stage>& stages, const xml::Element& phase) {
  for (const auto& [attribute, aspect] : {std::pair{"yellow", Aspect::Yellow}, std::pair{"red", Aspect::Red}}) {
    const double duration = read_time(phase, attribute).value_or(0);
    if (duration <= 0) continue;
    Stage stage{.aspects = stages.front().aspects, .min_duration = duration, .max_duration = duration};
    std::ranges::replace(stage.aspects, Aspect::Green, aspect);
    std::ranges::replace(stage.aspects, Aspect::Permitted, aspect);
    stages.push_back(std::move(stage));
  }
}

}  // namespace

bool Programs::open(const xml::Element& element) {
  if (element.name() == "tlLogic") {
    start_program(element);
  } else if (!open_) {
    return false;
  } else if (element.name() == "phase") {
    add_phase(*open_, element);
  } else if (element.name() != "param") {
    skipped_->add_element(element.name());
  } else if (element.text("key") == "max-gap") {
    open_->signal.max_gap = element.require("value", element.positive("value"));
  }
  return true;
}

void Programs::start_program(const xml::Element& element) {
  Program program{.signal = scenario::Signal{.id = std::string(element.required("id")), .source = element.source()},
                  .name = std::string(element.text("programID").value_or("")),
                  .type = std::string(element.text("type").value_or("static"))};
  program.signal.offset = element.text("offset") == "begin" ? begin_ : read_time(element, "offset").value_or(0);
  if (program.type != "static" && program.type != "actuated" && program.type != "off") {
    skipped_->add_simplified(program.type + " signals as gap-actuated, one phase at a time");
  }
  open_ = std::move(program);
}

void Programs::add_phase(Program& program, const xml::Element& element) const {
  Phase phase{.duration = element.require("duration", read_time(element, "duration"))};
  if (phase.duration <= 0) element.reject("duration", "a time above zero");
  phase.stages.push_back(read_stage(element, phase.duration, program.type != "static"));
  if (program.type == "NEMA") add_clearance(phase.stages, element);
  if (!program.phases.empty() && program.phases[0].stages[0].aspects.size() != phase.stages[0].aspects.size()) {
    element.reject("state", "as many letters as the first phase has");
  }
  for (const std::string_view word : xml::split(element.text("next").value_or(""))) {
    const auto index = xml::to_number(word);
    if (!index || *index > std::numeric_limits<int>::max()) element.reject("next", "the indices of phases");
    if (*index >= 0) phase.next.push_back(static_cast<std::size_t>(*index));
  }
  if (phase.next.size() > 1) skipped_->add_simplified("phases with a choice of next phase in the written order");
  program.phases.push_back(std::move(phase));
}

void Programs::close(std::string_view name) {
  if (name != "tlLogic" || !open_) return;
  Program program = std::move(*open_);
  open_.reset();
  const std::string id = program.signal.id;
  if (program.type == "off" || program.name == "off") {
    program.phases.clear();
  } else if (program.phases.empty()) {
    // This is how a file gives a new offset to a program that is already loaded.
    const auto loaded = programs_.find(id);
    if (loaded == programs_.end()) {
      throw InputError(program.signal.source, std::format("tlLogic '{}' has no phases", id),
                       "add its <phase> elements");
    }
    if (loaded->second.name == program.name) loaded->second.signal.offset = program.signal.offset;
    return;
  }
  programs_[id] = std::move(program);
}

std::vector<std::size_t> Programs::cycle_of(const Program& program) {
  const std::vector<Phase>& phases = program.phases;
  std::vector<std::size_t> order;
  if (phases.empty() || std::ranges::any_of(phases, [](const Phase& phase) { return phase.next.size() > 1; })) {
    order.resize(phases.size());
    std::ranges::iota(order, std::size_t{0});
    return order;
  }
  std::size_t index = 0;
  while (!std::ranges::contains(order, index)) {
    if (index >= phases.size()) {
      throw InputError(program.signal.source, std::format("tlLogic '{}' has no phase {}", program.signal.id, index),
                       "correct the phase whose `next` names it");
    }
    order.push_back(index);
    index = phases[index].next.empty() ? (index + 1) % phases.size() : phases[index].next.front();
  }
  order.erase(order.begin(), std::ranges::find(order, index));
  return order;
}

scenario::Signal Programs::signal(const std::string& id) const {
  const Program& program = programs_.at(id);
  scenario::Signal signal = program.signal;
  double cycle = 0;
  for (const std::size_t index : cycle_of(program)) {
    signal.stages.append_range(program.phases[index].stages);
    cycle += program.phases[index].duration;
  }
  signal.offset -= begin_;
  if (cycle > 0) signal.offset -= std::floor(signal.offset / cycle) * cycle;
  return signal;
}

}  // namespace crossway::sumo
