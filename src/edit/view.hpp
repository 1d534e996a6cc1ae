#pragma once

// All that the page is told of a scenario. It draws these and knows nothing of what they mean.

#include <optional>
#include <string>
#include <vector>

#include "edit/value.hpp"

namespace crossway::edit {

/// A thing that can be selected. `kind` is its section in the file, and `id` is as `Document::ids` gives it.
struct Ref {
  std::string kind;
  std::string id;
  std::optional<std::size_t> part;  ///< One of its points.

  bool operator==(const Ref&) const = default;
};

/// A point that can be picked and dragged. Its `role` decides its colour and shape.
struct Handle {
  Ref ref;
  std::string role;
  Vec3 at;
  std::optional<double> angle;  ///< Radians. With one, it can be turned.
  std::optional<Vec2> size;     ///< Of its footprint, in which it can be picked too.
  bool scales = false;
};

struct Line {
  Ref ref;
  std::string role;
  std::vector<Vec3> points;  ///< Near enough to each other to lie on the ground.
  double width = 0;          ///< Within which it can be picked. It is drawn thin.
  bool arrows = false;
};

struct Outline {
  std::vector<Handle> handles;
  std::vector<Line> lines;
};

/// One row of the inspector. The op "set" takes its `key`, and a value, or nothing for the default.
struct Field {
  std::string key;
  std::string label;
  /// "number", "whole", "text", "flag", "choice", "choices" (a list), "shares" (a table of weights) or "note".
  std::string type = "number";
  Value value;          ///< What holds now, whether it is written or a default.
  bool is_set = false;  ///< It is written, and so can be reset.
  std::string unit;
  std::optional<double> least;
  std::optional<double> most;
  std::vector<std::string> options;
};

/// A button of the inspector, which sends `request` with the sheet's ref.
struct Button {
  std::string label;
  Value request;  ///< With an `op`.
  /// What the user then picks on the site: "point" (sent as `at`), "points", or a kind (sent as `to`).
  std::string picks;
};

/// A way to another sheet.
struct Link {
  std::string label;
  Ref ref;
};

struct Group {
  std::string title;
  std::vector<Field> fields;
  std::vector<Button> buttons;
  std::vector<Link> links;
};

struct Sheet {
  std::string title;  ///< What kind of thing it is. The page adds its id.
  std::vector<Group> groups;
  Value extra;  ///< For a kind that has a panel of its own.
};

/// Something that `crossway check` reports.
struct Finding {
  std::string message;
  std::optional<Vec3> place;
  std::optional<Ref> ref;
};

Ref ref_in(const Value& value);
Value as_value(const Ref& ref);
Value as_value(const Outline& outline);
Value as_value(const Sheet& sheet);
Value as_value(const Finding& finding);

}  // namespace crossway::edit
