#include "layout/demand/link_graph.hpp"

#include "site/routing.hpp"

namespace crossway::layout {

LinkGraph::LinkGraph(const Site& site, VehicleClass vehicle_class) {
  std::vector<Step> onward;
  for (const Link& link : site.links) {
    onward.clear();
    for (const TrackId lane : link.lanes) {
      for (const TrackId exit : site.tracks[lane].exits) {
        if (!permits(site, exit, vehicle_class)) continue;
        const Track& movement = site.tracks[exit];
        const LinkId to = site.tracks[movement.to].link;
        auto found = std::ranges::find(onward, to, &Step::to);
        if (found == onward.end()) found = onward.insert(found, {.to = to, .seconds = kForever});
        found->seconds = std::min(found->seconds, seconds_through(site, movement));
      }
    }
    add_link(onward);
  }
}

LinkGraph LinkGraph::reversed() const {
  Table<LinkId, std::vector<Step>> backward(size());
  for (const LinkId link : backward.ids()) {
    for (const Step& step : steps_from(link)) backward[step.to].push_back({.to = link, .seconds = step.seconds});
  }
  LinkGraph graph;
  for (const std::vector<Step>& onward : backward) graph.add_link(onward);
  return graph;
}

void LinkGraph::add_link(std::span<const Step> onward) {
  steps_.append_range(onward);
  starts_.push_back(static_cast<std::uint32_t>(steps_.size()));
}

}  // namespace crossway::layout
