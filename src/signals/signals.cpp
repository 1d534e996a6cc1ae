#include "signals/signals.hpp"

#include <algorithm>

namespace crossway {

Signals::Signals(const Site& site) : site_(&site), movements_(site.signals.size()), changed_(site.signals.size()) {
  for (const SignalPlan& plan : site.signals) {
    controllers_.add(Controller(plan));
    first_light_.add(static_cast<Light>(shown_.size()));
    shown_.resize(shown_.size() + plan.stages.front().aspects.size());
  }
  show_all();
  for (const TrackId id : site.tracks.ids()) {
    if (site.tracks[id].signal) movements_[site.tracks[id].signal].push_back(id);
  }
}

Signals::Signals(const Site& site, const RunSettings& /*settings*/) : Signals(site) {}
void Signals::detect(SignalId signal) { controllers_[signal].detect(); }
void Signals::resume_at(SignalId signal, std::uint32_t stage, double elapsed) {
  controllers_[signal].resume_at(site_->signals[signal], stage, elapsed);
  show(signal);
}
void Signals::press_button(SignalId /*signal*/, int /*group*/) {}
void Signals::control(const ControlSignal& /*command*/) {}
double Signals::countdown(SignalId /*signal*/, int /*group*/) const { return 0; }

void Signals::advance(double seconds) {
  for (const SignalId id : controllers_.ids()) {
    changed_[id.index] = controllers_[id].advance(site_->signals[id], seconds);
    if (changed_[id.index]) show(id);
  }
}

void Signals::show(SignalId signal) { std::ranges::copy(aspects(signal), shown_.begin() + first_light_[signal]); }

void Signals::show_all() {
  for (const SignalId id : controllers_.ids()) show(id);
}

}  // namespace crossway
