#pragma once

// What has become of the names that other entries use for roads and junctions.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "edit/roads/network.hpp"

namespace crossway::edit::roads {

using Names = std::vector<std::string>;

Names names_in(const Value& value);
/// In the form of `written` where that is a name alone. Nothing for no names.
Value as_written(const Names& names, const Value& written);

/// "Ways" are the directions of roads, by the names that layout gives them.
class Succession {
 public:
  struct Piece {
    std::string name;
    const Node* start = nullptr;
    const Node* end = nullptr;
  };
  struct Way {
    std::string opposite;  ///< Its former other direction, whether or not that had lanes.
    const Node* start = nullptr;
    const Node* end = nullptr;
    std::vector<Piece> pieces;  ///< In driving order. None if it was deleted.
    bool is_rebuilt = false;    ///< It was cut, merged or reversed, so positions along it no longer hold.
  };

  /// `after` has the network written to it.
  Succession(const Network& network, const Document& after);

  /// None for a name that is no road's, such as a ring's.
  [[nodiscard]] const Way* way(const std::string& name) const;
  [[nodiscard]] Names pieces(const std::string& name) const;
  /// The piece that ends at the junction where the way did. Empty if there is none.
  [[nodiscard]] std::string arriving(const std::string& name) const;
  [[nodiscard]] std::string leaving(const std::string& name) const;
  [[nodiscard]] const Node* junction(const std::string& former_id) const;
  /// The ways of the new network.
  [[nodiscard]] const std::vector<Piece>& all() const { return all_; }

  /// Where a road is named as one to go on to, an arm's id means the way out.
  [[nodiscard]] std::string meant_onward(const std::string& written) const;
  /// As `written`, if that still means it.
  [[nodiscard]] std::string spelt_onward(const std::string& name, const std::string& written) const;

 private:
  std::map<std::string, Way> ways_;
  std::map<std::string, const Node*> junctions_;
  std::vector<Piece> all_;
  std::set<std::string> former_arms_;
  std::set<std::string> arms_;
};

}  // namespace crossway::edit::roads
