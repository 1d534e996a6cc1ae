#include "serve/repertoire.hpp"

#include <algorithm>
#include <format>
#include <iostream>
#include <utility>

#include "layout/layout.hpp"

namespace crossway::serve {
namespace {

World make_world(std::shared_ptr<const Site> site, RunSettings settings, const Offer::Adjust& adjust) {
  if (adjust) adjust(settings);
  return {std::move(site), settings};
}

}  // namespace

Repertoire::Repertoire(Billing first, edit::Folders folders, Show show)
    : billing_(std::move(first)), folders_(std::move(folders)), show_(std::move(show)) {
  if (auto opened = file_of(billing_.offer())) {
    shown_text_ = opened->text();
    files_[billing_.scenario] = std::move(opened);
  }
}

Repertoire::~Repertoire() {
  for (const auto& [id, each] : files_) {
    if (!each->is_kept()) continue;
    std::cerr << "The unsaved edits of " << each->name() << " are kept, and come back when you edit it again.\n";
  }
}

std::unique_ptr<edit::ScenarioFile> Repertoire::file_of(const Offer& offer) {
  if (!offer.origin) return nullptr;
  return std::make_unique<edit::ScenarioFile>(*offer.origin, folders_,
                                              [this, adjust = offer.adjust](const edit::Model& model) {
                                                tried_ = make_world(model.site, model.scenario->run, adjust);
                                              });
}

World Repertoire::world_of(const edit::Model& model, const Offer& offer) {
  std::optional<World> tried = std::exchange(tried_, std::nullopt);
  if (tried && tried->shared_site() == model.site) return std::move(*tried);
  return make_world(model.site, model.scenario->run, offer.adjust);
}

edit::ScenarioFile& Repertoire::file() {
  if (!is_editable()) edit::refuse("this scenario cannot be edited", "open one that has a file");
  return *files_.at(billing_.scenario);
}

std::string Repertoire::fresh_id() { return std::format("own/{}", ++last_number_); }

void Repertoire::show(World world) {
  if (is_editable()) shown_text_ = file().text();
  show_({.world = std::move(world), .billing = billing_});
}

void Repertoire::show_changes() {
  if (is_editable() && file().text() != shown_text_) show(world_of(file().editor().model(), billing_.offer()));
  tried_.reset();
}

void Repertoire::open(const std::string& id) {
  const auto offer = std::ranges::find(billing_.offers, id, &Offer::id);
  if (offer != billing_.offers.end()) open(Offer(*offer));
}

void Repertoire::open_new() {
  const std::string id = fresh_id();
  open({.id = id, .name = std::format("untitled {}", last_number_), .origin = edit::Origin()});
}

void Repertoire::open(const Offer& offer) {
  // Without a history there is nothing to keep, and the files are read again.
  const auto kept = files_.find(offer.id);
  const bool is_kept = kept != files_.end() && kept->second->has_history();
  std::unique_ptr<edit::ScenarioFile> fresh = is_kept ? nullptr : file_of(offer);
  edit::ScenarioFile* const opened = is_kept ? kept->second.get() : fresh.get();
  World world = offer.load && !is_kept ? offer.load() : world_of(opened->editor().model(), offer);

  if (fresh) files_[offer.id] = std::move(fresh);
  std::erase_if(files_, [&](const auto& each) { return each.first != offer.id && !each.second->has_history(); });
  if (!std::ranges::contains(billing_.offers, offer.id, &Offer::id)) billing_.offers.push_back(offer);
  billing_.scenario = offer.id;
  billing_.lineage = fresh_token();
  show(std::move(world));
}

void Repertoire::save_as(const std::string& name) {
  const Offer before = billing_.offer();
  const edit::Origin origin = file().origin();
  file().save_as(name);
  if (file().origin().file == origin.file && !origin.is_example) return;

  auto saved = files_.extract(before.id);
  saved.key() = billing_.scenario = fresh_id();
  files_.insert(std::move(saved));
  if (origin.file.empty()) std::erase_if(billing_.offers, [&](const Offer& each) { return each.id == before.id; });
  billing_.offers.push_back(
      {.id = billing_.scenario, .name = file().name(), .origin = file().origin(), .adjust = before.adjust});
  // A scenario with no name of its own has its file's.
  const Scenario scenario = file().read();
  show(make_world(std::make_shared<const Site>(lay_out(scenario)), scenario.run, before.adjust));
}

}  // namespace crossway::serve
