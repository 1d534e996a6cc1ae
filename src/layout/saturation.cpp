#include <algorithm>

#include "layout/draft.hpp"

namespace crossway::layout {

void set_saturation_flows(Draft& draft) {
  Site& site = draft.site;
  for (const LinkId link : draft.link_origins.ids()) {
    const scenario::Road* road = draft.link_origins[link].road;
    const auto is_signalled = [&](TrackId movement) { return static_cast<bool>(site.tracks[movement].signal); };
    if (road == nullptr || !road->saturation_flow ||
        std::ranges::none_of(site.junctions[site.links[link].to].movements, is_signalled))
      continue;
    for (const TrackId lane : site.links[link].lanes) site.tracks[lane].saturation_flow = *road->saturation_flow;
  }
}

}  // namespace crossway::layout
