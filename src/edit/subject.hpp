#pragma once

// What the editor knows of each kind of thing. Each lives in a folder of its own.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edit/model.hpp"
#include "edit/view.hpp"

namespace crossway::edit {

/// One edit under way. If anything throws, or the result is not a valid scenario, all of it is dropped.
struct Edit {
  const Model* before = nullptr;
  Document* document = nullptr;  ///< Starts as that of `before`.
  std::string op;
  Ref ref;  ///< For the op "add", only a kind.
  Value request;
  /// Reads the document as it is now, for an op that must try its work before it goes on.
  std::function<Scenario()> read;

  /// Of the entry that `ref` names.
  [[nodiscard]] KeyPath path() const { return document->path_of(ref.kind, ref.id); }
  [[noreturn]] void refuse_op() const;
};

struct Subject {
  std::vector<std::string_view> kinds;
  void (*outline)(const Model&, Outline&) = nullptr;
  Sheet (*inspect)(const Model&, const Ref&) = nullptr;
  /// Gives what to select afterwards. For "set", the key is known to be a field of the sheet.
  std::optional<Ref> (*apply)(const Edit&) = nullptr;
  /// Adds its part of the sheet of another's thing, such as a road's flows. Fields go only on its own sheets.
  void (*annotate)(const Model&, const Ref&, Sheet&) = nullptr;
};

Subject road_subject();
Subject signal_subject();
Subject demand_subject();
Subject path_subject();
Subject ground_subject();
Subject prop_subject();
Subject site_subject();

/// A field of the entry at `entry`, with its written value if there is one, and otherwise the one that it has.
Field written(const Document& document, const KeyPath& entry, Field field);
/// The plain meaning of "set": the request's value goes to its key, along from `entry`.
void set_field(const Edit& edit, const KeyPath& entry);

}  // namespace crossway::edit
