#include "edit/roads/mend.hpp"

namespace crossway::edit::roads {

LinkId Mending::link(const std::string& name) const {
  const auto found = draft->links_by_name.find(name);
  return found == draft->links_by_name.end() ? LinkId{} : found->second;
}

Names Mending::open_pieces(const std::string& name) const {
  Names names = succession->pieces(name);
  std::erase_if(names, [&](const std::string& piece) { return !link(piece); });
  return names;
}

void commit(const Edit& edit, Network& network, bool may_cut_walks) {
  const Succession succession = write(*edit.document, network);
  Mending mending{.edit = &edit, .network = &network, .succession = &succession};
  rename_in_signals(mending);

  Scenario scenario = edit.read();
  layout::Draft draft{.scenario = &scenario};
  layout::build_roads(draft);
  mending.draft = &draft;

  refit_signals(mending);
  mend_roadside(mending);
  mend_turning(mending);
  drop_inner_flows(mending);
  mend_flows(mending);
  add_edge_flows(mending);
  mend_walkers(mending);
  if (may_cut_walks) drop_stranded_walkers(edit);
}

}  // namespace crossway::edit::roads
