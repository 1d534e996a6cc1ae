#include "layout/draft.hpp"

namespace crossway::layout {

LinkId Draft::link_named(const std::string& name, const Source& source) const {
  if (const auto found = links_by_name.find(name); found != links_by_name.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(site.links.size());
  for (const Link& link : site.links) names.push_back(link.name);
  const std::string nearest = nearest_name(name, names);
  throw InputError(
      source, "there is no road \"" + name + "\" that vehicles can use",
      nearest.empty() ? "name a road of the network, or add this one" : "did you mean \"" + nearest + "\"?");
}

}  // namespace crossway::layout
