#include <filesystem>
#include <format>
#include <fstream>
#include <set>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/load.hpp"
#include "cli/output.hpp"
#include "cli/web_engine.hpp"
#include "core/text.hpp"
#include "scenery/portable_gltf.hpp"
#include "serve/daylight.hpp"
#include "web/folder.hpp"

namespace crossway::cli {
namespace {

using Folder = std::filesystem::path;

/// Lists the files that an export wrote, so that the next replaces those and no others.
constexpr std::string_view kManifest = "crossway-files.txt";

void refuse_to_overwrite(const Folder& folder, const std::string& name) {
  if (std::error_code ignored; exists(folder / name, ignored)) {
    throw InputError({folder / name}, "this is from no export, and would be overwritten",
                     "name a new folder, such as " + (folder / "traffic").string());
  }
}

void check_folder(const Folder& folder) {
  std::error_code fault;
  if (folder.empty() || folder == "-") throw InputError({"--web"}, "a page is several files", "name a folder");
  if (!exists(folder, fault)) return;
  if (!is_directory(folder, fault)) throw InputError({folder}, "this is a file, and not a folder", "name a folder");
  if (!exists(folder / kManifest, fault)) refuse_to_overwrite(folder, "index.html");
}

std::set<std::string> earlier_files(const Folder& folder) {
  std::set<std::string> names;
  std::ifstream manifest(folder / kManifest);
  for (std::string name; std::getline(manifest, name);) names.insert(name.substr(0, name.find('\r')));
  return names;
}

void make_way_for(const std::map<std::string, std::string>& files, const Folder& folder) {
  const std::set<std::string> earlier = earlier_files(folder);
  for (const auto& [name, bytes] : files) {
    if (!earlier.contains(name)) refuse_to_overwrite(folder, name);
  }
  for (const std::string& name : earlier) {
    const bool is_ours = (name.starts_with("assets/") || name.starts_with("data/")) && !name.contains("..");
    if (std::error_code ignored; is_ours && !files.contains(name)) remove(folder / name, ignored);
  }
}

void write_page(const Folder& folder, const Site& site, const RunSettings& settings) {
  std::map<std::string, std::string> files = web_engine_files();
  files.merge(web::page_files(site, settings));
  make_way_for(files, folder);
  std::string names;
  for (const auto& [name, bytes] : files) names += name + '\n';
  std::error_code ignored;  // Opening reports it.
  create_directories(folder, ignored);
  // First, so that an export that is cut off can be made again.
  Output(folder / kManifest).finish(names);
  std::size_t size = 0;
  for (const auto& [name, bytes] : files) {
    create_directories((folder / name).parent_path(), ignored);
    Output(folder / name).finish(bytes);
    size += bytes.size();
  }
  if (web::has_rigid_bodies(site))
    tell("warning", "a page runs traffic, signals and people: its rigid-body cars are left out, and it says so");
  tell("wrote", std::format("{} ({:.1f} MB). Put it on any web server: it does not run from a file", folder.string(),
                            static_cast<double>(size) / 1e6));
}

void write_model(const std::string& name, const Site& site, const RunSettings& settings) {
  Output file(name);
  const std::string model = scenery::to_portable_glb(site, serve::sun_at(site, serve::sun_start_of(settings)).towards);
  file.finish(model);
  tell("wrote", std::format("{} ({:.1f} MB)", name, static_cast<double>(model.size()) / 1e6));
}

}  // namespace

void export_site(const Options& options) {
  if (!options.web && !options.gltf) {
    throw InputError({}, "`export` was not told what to write", "add --web FOLDER, --gltf FILE.glb, or both");
  }
  if (options.gltf && !is_standard_output(*options.gltf)) {
    if (in_lower_case(Folder(*options.gltf).extension().string()) != ".glb")
      throw InputError({*options.gltf}, "the model is binary glTF, which is known by its name", "end the name in .glb");
  }
  if (options.web) check_folder(*options.web);
  const auto [site, settings] = load_site(options.scenario);
  // The page comes first, as the model may go in its folder.
  if (options.web) write_page(*options.web, *site, settings);
  if (options.gltf) write_model(*options.gltf, *site, settings);
}

}  // namespace crossway::cli
