#include "report/diagrams.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <numbers>
#include <ranges>
#include <set>
#include <utility>

#include "report/plot.hpp"
#include "site/playback.hpp"

namespace crossway::report {
namespace {

struct Light {
  std::string_view name;
  std::string_view colour;
};
// In the order of Aspect.
constexpr std::array<Light, 9> kLights{{{"Red", "#dd5147"},
                                        {"Red and yellow", "#ee8a3c"},
                                        {"Yellow", "#f6c52e"},
                                        {"Green", "#27a05a"},
                                        {"Green, giving way", "#97d8a9"},
                                        {"Stop, then turn", "#f0aaa4"},
                                        {"Flashing", "#fbe7a1"},
                                        {"Dark", "#aab2bc"},
                                        {"Into the waiting area", "#6fb1e0"}}};

const Light& light_of(Aspect aspect) { return kLights.at(std::to_underlying(aspect)); }

struct Showing {
  Span time;  ///< By the clock.
  Aspect aspect = Aspect::Red;
};

std::vector<Showing> showings(const Run& run, SignalId signal, std::size_t group) {
  const Window& window = run.observer.window();
  const double clock = run.results.clock_start;
  std::vector<Showing> all;
  for (const SignalChange& change : window.lights.at(signal)) {
    if (!all.empty() && all.back().aspect == change.aspects[group]) continue;
    if (!all.empty()) all.back().time.to = clock + change.since;
    all.push_back({{clock + change.since, clock + window.time.to}, change.aspects[group]});
  }
  return all;
}

Axis clock_axis(const Run& run, Span time) {
  return {.range = {run.results.clock_start + time.from, run.results.clock_start + time.to}, .is_clock = true};
}

void add_keys(Plot& plot, const std::set<Aspect>& aspects) {
  for (const Aspect aspect : aspects) plot.key(light_of(aspect).name, light_of(aspect).colour);
}

/// A signal that was given as stages may have no names for its groups, so the movements name them.
std::string group_name(const Run& run, SignalId signal, std::size_t group) {
  std::string name;
  for (const Place& place : run.places().all) {
    const auto obeys = [&](const auto& user) {
      return user.signal == signal && std::cmp_equal(user.signal_group, group);
    };
    if (place.crossing && obeys(run.site.crossings[place.crossing])) return "Walk, " + crosswalk_name(run, place);
    if (std::ranges::any_of(place.tracks, [&](TrackId id) { return obeys(run.site.tracks[id]); })) {
      name += (name.empty() ? "" : ", ") + place.name;
    }
  }
  const std::vector<SignalGroup>& groups = run.site.signals[signal].groups;
  if (group < groups.size() && !groups[group].name.empty() && (name.empty() || groups[group].name.starts_with(name)))
    return groups[group].name;
  return name.empty() ? std::format("Group {}", group + 1) : name;
}

/// The NEMA phase that serves it best, or zero.
int phase_of(const Site& site, SignalId signal, std::size_t group) {
  if (const Playback::Script* const script = script_of(site, signal);
      script != nullptr && group < script->phases.size()) {
    return script->phases[group];
  }
  if (site.signals[signal].timings.empty()) return 0;
  for (const Aspect aspect : {Aspect::Green, Aspect::Permitted}) {
    for (const TimedPhase& phase : site.signals[signal].timings.front().phases) {
      if (phase.aspects[group] == aspect) return phase.number;
    }
  }
  return 0;
}

/// By the group with the longest greens, which is the least likely to be skipped or to be served twice.
std::string cycle_text(const std::vector<GroupTimes>& times, const std::vector<std::string>& names,
                       const std::vector<bool>& goes_straight) {
  const auto groups = std::views::iota(std::size_t{0}, times.size());
  const std::size_t main = std::ranges::max(groups, {}, [&](std::size_t i) {
    return std::tuple<bool, bool, double>(times[i].cycle.count > 0, goes_straight[i], times[i].green.total);
  });
  const Durations& cycle = times[main].cycle;
  if (cycle.count == 0) return "No whole cycle was seen.";
  return std::format("Measured cycle: {:.1f} s{}, over {} {} of {}.", cycle.mean(),
                     cycle.most - cycle.least < 0.05
                         ? ""
                         : std::format(" on average, from {:.1f} to {:.1f} s", cycle.least, cycle.most),
                     cycle.count, cycle.count == 1 ? "cycle" : "cycles", names[main]);
}

TextTable::Row times_row(const std::string& name, const GroupTimes& times, double seconds) {
  const auto cell = [](const Durations& of, double value) {
    return Cell{of.count > 0 ? std::format("{:.1f}", value) : "–"};
  };
  const Durations& green = times.green;
  return {{{name},
           {std::to_string(green.count)},
           cell(green, green.mean()),
           cell(green, green.least),
           cell(green, green.most),
           cell(times.yellow, times.yellow.mean()),
           cell(green, 100 * green.total / seconds)}};
}

void draw_trace(Plot& plot, const std::vector<Sighting>& trace, double start, bool turning) {
  std::vector<Vec2> points;
  const auto flush = [&] {
    plot.line(points, turning ? "#d9a066" : "#24466b", 0.8);
    points.clear();
  };
  for (std::size_t i = 0; i < trace.size(); ++i) {
    // It may leave the course and come back.
    if (i > 0 && trace[i].time - trace[i - 1].time > 2.5F) flush();
    if (trace[i].turns_off == turning || !points.empty()) points.push_back({start + trace[i].time, trace[i].at});
    if (trace[i].turns_off != turning) flush();
  }
  flush();
}

}  // namespace

std::string bound_name(std::string_view approach) {
  constexpr std::array<std::string_view, 4> kPoints{"north", "south", "east", "west"};
  const std::size_t end = approach.find('B');
  std::string name;
  for (const char letter : approach.substr(0, end)) name += kPoints.at(std::string_view("NSEW").find(letter));
  name.front() = approach.front();
  return name + "bound" + (end + 1 < approach.size() ? " " + std::string(approach.substr(end + 1)) : "");
}

std::string crosswalk_name(const Run& run, const Place& crosswalk) {
  constexpr std::array<std::string_view, 8> kSides{"east", "north-east", "north", "north-west",
                                                   "west", "south-west", "south", "south-east"};
  if (!crosswalk.at) return crosswalk.name;
  const Walkway& walkway = run.site.walkways[run.site.crossings[crosswalk.crossing].walkway];
  const Vec3 middle = mix(run.site.waypoints[walkway.from].position, run.site.waypoints[walkway.to].position, 0.5);
  const Vec3 away = middle - run.places().intersections.all[crosswalk.at].centre;
  const auto eighths = std::lround(std::atan2(away.y, away.x) * 4 / std::numbers::pi);
  return std::string(kSides.at(static_cast<std::size_t>(eighths + 8) % 8)) + " side";
}

void add_timing(Page& page, const Run& run, SignalId signal) {
  const std::vector<GroupTimes>& times = run.observer.times_of(signal);
  const Span time = run.observer.window().time;
  if (times.empty() || time.to <= time.from) return;
  Axis rows{.range = {0.5 - static_cast<double>(times.size()), 0.5}};
  std::vector<std::string> names;
  std::vector<bool> goes_straight(times.size());
  for (const Track& track : run.site.tracks) {
    if (track.signal == signal && track.turn == Turn::Straight) goes_straight[track.signal_group] = true;
  }
  TextTable table{.caption = "Greens as they ran",
                  .columns = {{"Signal group", "", true},
                              {"Greens"},
                              {"Mean green", "s"},
                              {"Shortest", "s"},
                              {"Longest", "s"},
                              {"Yellow or flashing", "s"},
                              {"Share of the time", "%"}}};
  for (std::size_t group = 0; group < times.size(); ++group) {
    const int phase = phase_of(run.site, signal, group);
    names.push_back(group_name(run, signal, group) + (phase > 0 ? std::format(" (φ{})", phase) : ""));
    rows.ticks.push_back({-static_cast<double>(group), names.back()});
    table.rows.push_back(times_row(names.back(), times[group], run.results.whole.to - run.results.whole.from));
  }
  Plot plot(clock_axis(run, time), rows, 19 * static_cast<double>(times.size()));
  std::set<Aspect> seen;
  for (std::size_t group = 0; group < times.size(); ++group) {
    const double y = -static_cast<double>(group);
    for (const auto& [span, aspect] : showings(run, signal, group)) {
      seen.insert(aspect);
      plot.band(span, y, aspect == Aspect::Red ? 4 : 14, light_of(aspect).colour);
      const bool is_whole =
          span.from > run.results.clock_start + time.from && span.to < run.results.clock_start + time.to;
      if ((aspect != Aspect::Green && aspect != Aspect::Permitted) || !is_whole ||
          span.to - span.from < (time.to - time.from) / 30)
        continue;
      plot.text({(span.from + span.to) / 2, y}, std::format("{:.4g}", std::round((span.to - span.from) * 10) / 10),
                aspect == Aspect::Green ? "#fff" : "#1c2530");
    }
  }
  add_keys(plot, seen);
  page.subsection("Signal timing");
  page.paragraph(cycle_text(times, names, goes_straight));
  page.figure(plot.svg("Timing diagram"), "What each signal group showed. The numbers are seconds of green.");
  page.table(table);
}

void add_time_space(Page& page, const Run& run, std::size_t course_index) {
  const Course& course = run.observer.focus().courses[course_index];
  const Window& window = run.observer.window();
  if (window.time.to <= window.time.from || window.traces[course_index].empty()) return;
  Axis distance{.label = course.is_corridor ? "" : "Metres past the stop line", .range = course.shown};
  const double height = course.is_corridor ? 440 : 190;
  for (const Course::StopLine& line : course.lines) {
    const double crowded = 13 * (course.shown.to - course.shown.from) / height;
    if (!course.is_corridor || (!distance.ticks.empty() && line.at - distance.ticks.back().at < crowded)) continue;
    distance.ticks.push_back(
        {line.at, std::format("{}, {:.0f} m", shortened(run.row(line.approach).junction, 18), line.at)});
  }
  Plot plot(clock_axis(run, window.time), distance, height);
  for (const bool turning : {true, false}) {
    for (const std::vector<Sighting>& trace : window.traces[course_index] | std::views::values) {
      draw_trace(plot, trace, run.results.clock_start + window.time.from, turning);
    }
  }
  std::set<Aspect> seen;
  for (const Course::StopLine& line : course.lines) {
    if (!line.signal) {
      plot.band(clock_axis(run, window.time).range, line.at, 1.5, "#566270");
      continue;
    }
    // Just past the line, so that it does not hide the first in the queue.
    const double beyond = 3.5 * (course.shown.to - course.shown.from) / height;
    for (const auto& [span, aspect] : showings(run, line.signal, static_cast<std::size_t>(line.group))) {
      seen.insert(aspect);
      plot.band(span, line.at + beyond, 6, light_of(aspect).colour);
    }
  }
  plot.key("Vehicles that go on", "#24466b");
  plot.key("Vehicles that turn off", "#d9a066");
  add_keys(plot, seen);
  const ResultRow& first = run.row(course.lines.front().approach);
  const std::string caption = course.is_corridor
                                  ? std::format("{} from {} to {}.", bound_name(first.name), first.junction,
                                                run.row(course.lines.back().approach).junction)
                                  : std::format("{} approach, on the road “{}”.", bound_name(first.name), first.from);
  page.figure(plot.svg("Time-space diagram"), caption);
}

void add_queues(Page& page, const Run& run, IntersectionId junction) {
  std::vector<PlaceId> approaches;
  double longest = 10;
  for (const Course& course : run.observer.focus().courses) {
    const PlaceId id = course.lines.front().approach;
    if (course.is_corridor || run.places().all[id].at != junction || run.row(id).is_idle() ||
        run.observer.queue_of(id).empty())
      continue;
    approaches.push_back(id);
    longest = std::max(longest, std::ranges::max(run.observer.queue_of(id), {}, &Vec2::y).y);
  }
  if (approaches.empty()) return;
  const Axis time = clock_axis(run, run.results.whole);
  const double top = round_range(0, longest * 1.02).to;
  std::string svg;
  for (const PlaceId id : approaches) {
    const ResultRow& row = run.row(id);
    Axis metres{.label = row.name + ", metres", .range = {0, top}};
    for (const double at : {0.0, top / 2, top}) metres.ticks.push_back({at, std::format("{:.8g}", at)});
    Plot plot(time, metres, 84);
    std::vector<Vec2> points = run.observer.queue_of(id);
    for (Vec2& point : points) point.x += run.results.clock_start;
    plot.line(points, series_colour(0), 1.1);
    plot.line(std::array{Vec2{time.range.from, row.whole.queue95}, Vec2{time.range.to, row.whole.queue95}},
              series_colour(4), 1, true);
    if (svg.empty()) {
      plot.key("Queue", series_colour(0));
      plot.key("95th percentile", series_colour(4));
    }
    svg += plot.svg("Queue of approach " + row.name);
  }
  page.subsection("Queues");
  page.figure(svg,
              "The longest queue of each approach, from the stop line, with any vehicles that wait to enter the site.");
}

}  // namespace crossway::report
