#include "signals/signals.hpp"

namespace crossway {

Signals::Signals(const Site& site) : site_(&site), movements_(site.signals.size()), changed_(site.signals.size()) {
  for (const SignalPlan& plan : site.signals) controllers_.add(Controller(plan));
  for (const TrackId id : site.tracks.ids()) {
    if (site.tracks[id].signal) movements_[site.tracks[id].signal].push_back(id);
  }
}

void Signals::advance(double seconds) {
  for (const SignalId id : controllers_.ids()) {
    changed_[id.index] = controllers_[id].advance(site_->signals[id], seconds);
  }
}

}  // namespace crossway
