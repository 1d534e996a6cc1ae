#include <algorithm>
#include <format>

#include "edit/demand/demand.hpp"

namespace crossway::edit::demand {
namespace {

LinkId find_link(const Site& site, const std::string& name) {
  const auto found = std::ranges::find(site.links, name, &crossway::Link::name);
  return found == site.links.end() ? LinkId{} : LinkId(static_cast<std::size_t>(found - site.links.begin()));
}

/// Whether any lane of a link meets one that is not of the same road.
bool meets_another(const Site& site, LinkId link, std::vector<TrackId> Track::* movements, TrackId Track::* far_end) {
  return std::ranges::any_of(site.links[link].lanes, [&](TrackId lane) {
    return std::ranges::any_of(site.tracks[lane].*movements, [&](TrackId movement) {
      const TrackId other = site.tracks[movement].*far_end;
      return other && site.tracks[other].link != site.links[link].opposite;
    });
  });
}

}  // namespace

LinkId link_named(const Site& site, const std::string& name) {
  const LinkId link = find_link(site, name);
  if (!link) refuse(std::format("there is no road \"{}\" that vehicles can use", name), "pick another road");
  return link;
}

std::vector<LinkId> directions_of(const Model& model, const std::string& road) {
  const auto found = std::ranges::find(model.scenario->roads, road, &scenario::Road::id);
  if (found == model.scenario->roads.end()) return {};
  std::vector<LinkId> links{find_link(*model.site, road)};
  if (!found->back_lanes.empty()) links.push_back(find_link(*model.site, "-" + road));
  std::erase(links, LinkId{});
  return links;
}

bool is_entry(const Site& site, LinkId link) { return !meets_another(site, link, &Track::entries, &Track::from); }

bool is_exit(const Site& site, LinkId link) { return !meets_another(site, link, &Track::exits, &Track::to); }

std::string onward_name(const Model& model, LinkId link) {
  const std::string& name = model.site->links[link].name;
  if (!name.starts_with('-') || !is_exit(*model.site, link)) return name;
  const auto road = model.document.find("road", name.substr(1));
  const bool is_arm = road && road->steps.front() == KeyPath::Step("junction");
  return is_arm ? name.substr(1) : name;
}

std::vector<LinkId> approaches_to(const Model& model, const std::string& junction) {
  std::vector<LinkId> links;
  for (const scenario::Road& road : model.scenario->roads) {
    if (road.to == junction) links.push_back(find_link(*model.site, road.id));
    if (road.from == junction && !road.back_lanes.empty()) links.push_back(find_link(*model.site, "-" + road.id));
  }
  std::erase(links, LinkId{});
  return links;
}

}  // namespace crossway::edit::demand
