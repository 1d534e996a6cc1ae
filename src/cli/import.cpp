#include <filesystem>
#include <format>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/import_utdf.hpp"
#include "cli/map_report.hpp"
#include "cli/output.hpp"
#include "core/disk.hpp"
#include "edit/files/importing_text.hpp"
#include "edit/files/origin.hpp"
#include "import/reading.hpp"
#include "layout/layout.hpp"

namespace crossway::cli {
namespace {

namespace fs = std::filesystem;

void check_source(const edit::Origin& source) {
  const Source at{source.file.string()};
  if (!source.is_imported()) {
    throw InputError(at, "a TOML file needs no importing", "name the map or the .sumocfg file, and this one after -o");
  }
  if (std::error_code ignored; !is_regular_file(source.file, ignored)) {
    throw InputError(at, "the file cannot be read", "check its name, and that you may read it");
  }
  for (const std::string& assignment : source.overrides) {
    if (edit::is_about_import(assignment)) continue;
    throw InputError({"--set " + assignment}, "`import` writes only the keys of [import]",
                     "set one such as import.traffic=2, and write other changes in the file");
  }
}

/// Nothing for a file that is still to be made.
Content earlier_text(const fs::path& site) {
  if (edit::Origin{.file = site}.is_imported()) {
    throw InputError({site.string()}, "a scenario's name ends in .toml", "give one such as site.toml after -o");
  }
  Content text = content_of(site);
  if (!text || text->empty()) return std::nullopt;
  if (scenario::parse_document(*text, site.string()).find("import") == nullptr) {
    throw InputError({site.string()}, "there is already a scenario of this name, and it imports nothing",
                     "give another name after -o");
  }
  return text;
}

Scenario load(const std::string& text, const fs::path& site) {
  return load_document(scenario::parse_document(text, site.string()), {.importer = read_import});
}

}  // namespace

void import_file(const Options& options) {
  if (is_table_file(options.scenario.file)) {
    import_utdf(options);
    return;
  }
  if (options.nodes) throw InputError({"--nodes"}, "it is for a Synchro UTDF file", "cut a map with --bbox");
  const edit::Origin source{.file = options.scenario.file, .overrides = options.scenario.overrides};
  check_source(source);
  const bool is_printed = options.site && is_standard_output(*options.site);
  const fs::path site =
      options.site && !is_printed ? fs::path(*options.site) : edit::toml_beside(source.file).filename();
  const Content earlier = is_printed ? std::nullopt : earlier_text(site);
  Output output(is_printed ? "-" : site.string());

  const std::string unpinned = edit::importing_text(source, site.parent_path(), earlier);
  Scenario scenario = load(unpinned, site);
  const std::string text = edit::with_origin_pinned(unpinned, scenario);
  if (earlier && text != unpinned) scenario = load(text, site);  // Its changes have moved to other lines.
  tell_driving_side(scenario);
  Warnings warnings = lay_out(scenario).warnings;
  std::erase_if(warnings, is_about_stale_change);
  warn(warnings);
  output.finish(text);

  if (is_printed) {
    std::cerr << import_report(scenario);
    return;
  }
  print(std::format("{} {}, which imports {}\n{}", earlier ? "Updated" : "Wrote", site.string(), source.file.string(),
                    import_report(scenario)));
}

}  // namespace crossway::cli
