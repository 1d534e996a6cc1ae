// What holds for the whole scenario.

#include <cmath>
#include <format>

#include "edit/subject.hpp"

namespace crossway::edit {
namespace {

Sheet inspect(const Model& model, const Ref& /*ref*/) {
  const Scenario& scenario = *model.scenario;
  const RunSettings& run = scenario.run;
  const auto field = [&](Field usual) { return written(model.document, {}, std::move(usual)); };
  const auto minutes = static_cast<int>(std::fmod(run.clock_start, 86400) / 60);
  Field start = field({.key = "run.clock_start", .label = "Starts at", .type = "text"});
  start.value = std::format("{:02}:{:02}", minutes / 60, minutes % 60);
  const Group site{.title = "Site",
                   .fields = {field({.key = "name", .label = "Name", .type = "text", .value = scenario.name}),
                              field({.key = "driving_side",
                                     .label = "Drive on the",
                                     .type = "choice",
                                     .value = scenario.driving_side == DrivingSide::Left ? "left" : "right",
                                     .options = {"right", "left"}})}};
  const Group timing{
      .title = "Run",
      .fields = {
          start,
          field({.key = "run.duration",
                 .label = "Duration",
                 .value = run.duration ? Value(*run.duration) : Value(),
                 .unit = "s",
                 .least = 1}),
          field(
              {.key = "run.demand_scale", .label = "Demand scale", .value = run.demand_scale, .least = 0, .most = 100}),
          field({.key = "run.seed", .label = "Seed", .type = "whole", .value = run.seed, .least = 0})}};
  return {.title = "Site", .groups = {site, timing}};
}

std::optional<Ref> apply(const Edit& edit) {
  if (edit.op != "set") edit.refuse_op();
  set_field(edit, {});
  return std::nullopt;
}

}  // namespace

Subject site_subject() { return {.kinds = {"site"}, .inspect = inspect, .apply = apply}; }

}  // namespace crossway::edit
