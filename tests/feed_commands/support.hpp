#pragma once

#include <string>

#include "support/scenes.hpp"

namespace crossway::testing {

template <class Key, class Value>
Key id_in(const Table<Key, Value>& table, const std::string& name) {
  return Key(static_cast<std::size_t>(&called(table, name) - &*table.begin()));
}

inline LinkId link(const World& world, const std::string& name) { return id_in(world.site().links, name); }
inline TrackId lane(const World& world, const std::string& name) { return id_in(world.site().tracks, name); }

inline void give(World& world, const decltype(Command::action)& action) {
  const Command command{.tick = world.tick(), .action = action};
  EXPECT_EQ(world.fault_in(command), "");
  world.submit(command);
}

}  // namespace crossway::testing
