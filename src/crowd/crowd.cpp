#include "crowd/crowd.hpp"

#include "crowd/people.hpp"

namespace crossway::crowd {

Crowd::Crowd(const Site& /*site*/, const RunSettings& /*settings*/) : people_(std::make_unique<People>()) {}
Crowd::~Crowd() = default;
void Crowd::step(Signals& /*signals*/, CrossingUses& /*crossings*/, double /*demand_scale*/) {}
void Crowd::restored(const Signals& /*signals*/, CrossingUses& /*crossings*/) {}
void Crowd::capture(std::vector<Figure>& figures) const { figures.clear(); }
const WalkerTotals& Crowd::totals() const { return people_->totals; }
bool Crowd::is_over() const { return people_->totals.walking == 0; }

std::string name_of(const Site& site, const Figure& figure) {
  return site.walker_groups[figure.group].name + "." + std::to_string(figure.number);
}

}  // namespace crossway::crowd
