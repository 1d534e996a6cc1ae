#pragma once

// The parts of a scenario file that describe the ground, props and rigid-body cars.

#include <string>

#include "scenario/physical.hpp"
#include "scenario/scenario.hpp"
#include "scenario/toml/reader.hpp"

namespace crossway::scenario {

/// Sets `scenario.garage`, and `scenario.physical` if the file has any such part.
void read_physical(Reader& file, Scenario& scenario);

Terrain read_terrain(const Value& table, Scenario& scenario);
Sculpt read_sculpt(const Value& table);
void read_surfaces(const Value& table, SurfaceFeels& feels);
Patch read_patch(const Value& table);
Area read_area(Reader& reader);
/// Props, scatters and springs.
void read_props(Reader& file, Physical& physical);
/// Courses, car models and cars.
void read_cars(Reader& file, Scenario& scenario, Physical& physical);

/// [least, most], or one number for both.
Span read_span(Reader& reader, const std::string& key, Range range);
/// [x, y].
Vec2 read_place(const Value& value);
/// One or more of those.
std::vector<Vec2> read_stroke(const Value& value);
/// Written in degrees from east, and returned as a unit vector.
Vec2 read_direction(const Value& value);
double read_radians(const Value& value, Range degrees);
std::uint64_t read_seed(Reader& reader, std::uint64_t otherwise);
/// A path that is written in a scenario starts from the scenario's folder.
std::string read_path(const Value& value, const std::string& scenario_file);

}  // namespace crossway::scenario
