#include "scenario/toml/car_models.hpp"

#include <filesystem>
#include <ranges>

#include "scenario/garage.hpp"
#include "scenario/names.hpp"
#include "scenario/presets.hpp"
#include "scenario/toml/car_model_draft.hpp"
#include "scenario/toml/limits.hpp"

namespace crossway::scenario {
namespace {

constexpr int kFormat = 1;

CarDraft read_model_file(std::string_view text, const std::string& file);

CarDraft preset_called(const std::string& name, const Source& source) {
  return read_model_file(look_up(car_presets(), name, "preset", source), "presets/" + name + ".toml");
}

/// What a table changes if it names no file. The short form starts from a saloon of the right size.
CarDraft start_of(Reader& reader, const std::string& name) {
  if (const auto preset = reader.find("preset")) return preset_called(preset->text(), preset->node().source);
  if (car_presets().contains(name)) return preset_called(name, reader.source());
  const auto mass = reader.require("mass");
  reader.require("top_speed_kmh");
  if (reader.has("front_axle") && !reader.has("gears")) {
    for (const std::string_view key : {"rear_axle", "engine", "gearbox"}) reader.require(key);
    return {};
  }
  CarDraft draft = preset_called("saloon", reader.source());
  if (mass) resize_car(draft.model, mass->number(kCarMasses));
  return draft;
}

CarDraft changed(CarDraft draft, Reader& reader, bool has_start) {
  if (!has_start && !reader.has("gears") && !reader.has("front_axle")) {
    std::vector<std::string> presets;
    for (const auto& preset : car_presets()) presets.push_back(preset.first);
    const std::string near = nearest_name(draft.model.name, presets);
    reader.refuse("", R"(a car model needs a "preset", a "file", or "mass", "top_speed_kmh" and "gears")",
                  near.empty() ? R"(add preset = "saloon", or those three)" : "did you mean " + in_quotes(near) + "?");
  }
  read_car_keys(reader, draft);
  if (draft.gears > 0) derive_drivetrain(draft);
  check_car(reader, draft.model);
  derive_drag(reader, draft);
  return draft;
}

CarDraft read_model_file(std::string_view text, const std::string& file) {
  const Node root = parse_document(text, file);
  Reader reader(Value(root, ""), "a car model");
  const auto format = reader.find("format");
  if (!format) reader.refuse("format", "the file does not say its format", "put format = 1 on its first line");
  if (format->whole({1, 1e6}) > kFormat) {
    reader.refuse("format", "the file is in format " + format->text() + ", and this program reads format 1",
                  "update Crossway");
  }
  return changed(start_of(reader, ""), reader, reader.has("preset"));
}

CarDraft file_called(const Value& name, const std::string& scenario_file) {
  const std::filesystem::path path = std::filesystem::path(scenario_file).parent_path() / name.text();
  return read_model_file(read_named_file(path, name.node().source, kLargestDocument), path.string());
}

CarModel finished(CarModel model, const std::string& name) {
  model.name = name;
  for (double Axle::* share : {&Axle::drive_share, &Axle::brake_share}) {
    double sum = 0;
    for (const Axle& axle : model.axles) sum += axle.*share;
    for (Axle& axle : model.axles) axle.*share /= sum;
  }
  return model;
}

}  // namespace

CarModels::CarModels(const std::optional<Value>& section, const std::string& scenario_file) {
  for (const auto& preset : car_presets()) {
    models_[preset.first] = finished(preset_called(preset.first, {}).model, preset.first);
  }
  if (!section) return;
  for (const Value& table : section->entries()) {
    const std::string& name = table.node().key;
    Reader reader(table, "a car model");
    reader.forbid_both("preset", "file");
    const auto file = reader.find("file");
    CarDraft draft = file ? file_called(*file, scenario_file) : start_of(reader, name);
    draft.model.name = name;
    const bool has_start = file || reader.has("preset") || car_presets().contains(name);
    models_[name] = finished(changed(std::move(draft), reader, has_start).model, name);
  }
}

CarModel CarModels::named(const Value& name) const {
  return look_up(models_, name.text(), "car model", name.node().source);
}

std::vector<CarModel> CarModels::all() const { return models_ | std::views::values | std::ranges::to<std::vector>(); }

std::shared_ptr<const Garage> garage_of_presets() {
  static const auto kGarage = std::make_shared<const Garage>(Garage{.models = CarModels({}, "").all()});
  return kGarage;
}

}  // namespace crossway::scenario
