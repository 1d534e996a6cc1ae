#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/model.hpp"
#include "edit/view.hpp"

namespace crossway::edit {

/// Where everything is that a message may name.
class Gazetteer {
 public:
  struct Entry {
    std::string_view noun;  ///< As messages call it.
    std::optional<Ref> ref;
    std::optional<Vec2> place;
    const Path* line = nullptr;  ///< Of a road.
  };

  explicit Gazetteer(const Model& model);

  /// Of things with one name, that which `noun` fits, or else the first.
  [[nodiscard]] const Entry* named(std::string_view name, std::string_view noun) const;
  /// The entry that starts on a line of the scenario's file, for those that messages do not name.
  [[nodiscard]] const Entry* written_at(int line) const;

 private:
  void add_roads(const Model& model);
  void add_walking(const Model& model);
  void add_physical(const Model& model);

  std::multimap<std::string, Entry, std::less<>> names_;
  std::map<int, Entry> lines_;
};

}  // namespace crossway::edit
