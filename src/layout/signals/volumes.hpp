#pragma once

#include <map>
#include <utility>

#include "site/site.hpp"

namespace crossway::layout {

/// The traffic that demand sends from link to link in its busiest hour, in cars a second.
class Volumes {
 public:
  Volumes() = default;
  explicit Volumes(const Site& site);

  /// By movement. Drivers spread over the lanes that serve their turn.
  [[nodiscard]] std::map<TrackId, double> at(const Site& site, JunctionId junction) const;

 private:
  void follow_turning_shares(const Site& site, Table<LinkId, double> arriving);

  std::map<std::pair<LinkId, LinkId>, double> turns_;
};

}  // namespace crossway::layout
