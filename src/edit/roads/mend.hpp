#pragma once

// The steps of `commit`. Whether an entry still fits is asked of layout's own passes, run on the new roads alone.

#include <optional>
#include <string>
#include <vector>

#include "edit/roads/succession.hpp"
#include "layout/draft.hpp"

namespace crossway::edit::roads {

struct Mending {
  const Edit* edit = nullptr;
  const Network* network = nullptr;
  const Succession* succession = nullptr;
  const layout::Draft* draft = nullptr;  ///< The new roads. None until they can be read.

  [[nodiscard]] Document& document() const { return *edit->document; }
  /// None if the new roads have no such way, or it has no lanes.
  [[nodiscard]] LinkId link(const std::string& name) const;
  /// The pieces that have lanes.
  [[nodiscard]] Names open_pieces(const std::string& name) const;
};

/// Gives `mend` a copy of each entry of a section, and writes what it returns. Nothing takes the entry out.
template <class Mend>
void mend_each(Document& document, std::string_view section, Mend mend) {
  const Value::List entries = document.get(KeyPath(section)).list();
  for (std::size_t i = entries.size(); i-- > 0;) {
    const Value mended = mend(Value(entries[i]));
    if (!(mended == entries[i])) document.set(KeyPath(section) / i, mended);
  }
}

template <class Attempt>
bool succeeds(Attempt attempt) {
  try {
    attempt();
  } catch (const InputError&) {
    return false;
  }
  return true;
}

Succession write(Document& document, Network& network);

/// Comes first, as a file with a signal at no junction cannot be read.
void rename_in_signals(const Mending& mending);
/// Leaves to layout the plans that no longer fit.
void refit_signals(const Mending& mending);

/// Keeps a table's `road`, `position` and `lane` at their place. Nothing if that is gone.
Value relocated(const Mending& mending, Value place);
/// Gives each crosswalk the id that it has by default, which would shift with the next that is added or removed.
void pin_crosswalks(Document& document);
void mend_roadside(const Mending& mending);
void mend_turning(const Mending& mending);
void mend_flows(const Mending& mending);
/// Gives each new way in from the edge of the site some traffic.
void add_edge_flows(const Mending& mending);
/// Takes the editor's own flows off the ways that no longer start at an edge.
void drop_inner_flows(const Mending& mending);
void mend_walkers(const Mending& mending);
/// In flows and walks. With no `id`, they do without it.
void rename_bus_stop(const Edit& edit, const std::string& former, const std::string& id);
void drop_stranded_walkers(const Edit& edit);

/// Those of the vehicles of a flow's entry.
std::vector<VehicleClass> classes_of(const Mending& mending, const Value& flow);
bool admits(const Mending& mending, const std::string& way, const std::vector<VehicleClass>& classes);

}  // namespace crossway::edit::roads
