#pragma once

// The least changes to a TOML text that add, replace or remove one value, in the style of what stands around it.

#include <string>
#include <vector>

#include "edit/text/syntax.hpp"

namespace crossway::edit {

struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

struct Scanned {
  std::string text;
  Syntax root;
};

/// For a value that is written in one piece.
Splice replacing(const Scanned& file, const Syntax& old, const Value& value);
/// The table at `path` exists, and does not have the key.
Splice adding(const Scanned& file, const KeyPath& path, const std::string& key, const Value& value);
/// The list at `path` exists. One that is written as sections takes only a table.
Splice inserting(const Scanned& file, const KeyPath& path, std::size_t index, const Value& value);
/// Gives each place of an array the item at that index of `order`, with its comments.
std::vector<Splice> reordering(const Scanned& file, const Syntax& array, const std::vector<std::size_t>& order);
/// For a value in one piece, or for a section's heading and its own keys. Comments above it stay.
std::vector<Splice> removing(const Scanned& file, const KeyPath& path);

}  // namespace crossway::edit
