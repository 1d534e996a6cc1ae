#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "measure/movements.hpp"
#include "signals/nema.hpp"
#include "site/site.hpp"

namespace crossway::live {

/// A message is well formed, and does not fit the site or the run.
class Refused : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Finds the parts of a site by the names that feeds use. What cannot find its part throws Refused.
class Directory {
 public:
  explicit Directory(std::shared_ptr<const Site> site);

  [[nodiscard]] const Site& site() const { return *site_; }
  /// Without a name, the only one that can be meant.
  [[nodiscard]] JunctionId junction(const std::string& name) const;
  /// By its junction's name or its own. Likewise.
  [[nodiscard]] SignalId signal(const std::string& name) const;
  [[nodiscard]] LinkId road(const std::string& name) const;
  [[nodiscard]] TrackId lane(LinkId road, int index) const;
  [[nodiscard]] FlowId flow(const std::string& name) const;
  /// By its name or its kind. None for no name.
  [[nodiscard]] TypeId type(const std::string& name) const;
  /// The movement "NBL", or all those of the approach "NB". None if there is no such name.
  [[nodiscard]] std::vector<const Movement*> movements(JunctionId junction, const std::string& name) const;
  /// By a group's name, or that of a movement or an approach. `junction` is the message's.
  [[nodiscard]] std::vector<int> groups(SignalId signal, const std::string& junction, const std::string& name) const;

  [[nodiscard]] const std::vector<Movement>& movements(JunctionId junction) const { return movements_[junction]; }
  /// None for a junction without lights.
  [[nodiscard]] SignalId signal_of(JunctionId junction) const { return signals_[junction]; }
  [[nodiscard]] const std::vector<JunctionId>& junctions_of(SignalId signal) const { return junctions_[signal]; }
  /// What messages call it: its junction's name or, if it has several, its own.
  [[nodiscard]] const std::string& name_of(SignalId signal) const;
  [[nodiscard]] const nema::Wiring& wiring(SignalId signal) const;
  /// Says that a junction lacks a movement, and which it has.
  [[nodiscard]] Refused lacks(JunctionId junction, const std::string& movement) const;

 private:
  std::shared_ptr<const Site> site_;
  Table<JunctionId, std::vector<Movement>> movements_;
  Table<JunctionId, SignalId> signals_;
  Table<SignalId, std::vector<JunctionId>> junctions_;
  JunctionId only_junction_;
  std::map<std::string, JunctionId> junctions_by_name_;
  std::map<std::string, LinkId> roads_by_name_;
  mutable Table<SignalId, std::optional<nema::Wiring>> wirings_;  ///< Each is worked out when it is first used.
};

}  // namespace crossway::live
