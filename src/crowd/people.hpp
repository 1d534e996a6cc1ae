#pragma once

#include "crowd/figure.hpp"

namespace crossway::crowd {

struct People {
  WalkerTotals totals;

  template <class Self, class Visit>
  void fields(this Self& self, Visit& visit) {
    visit("totals", self.totals);
  }
};

}  // namespace crossway::crowd
