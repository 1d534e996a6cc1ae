#include "import/utdf/utdf.hpp"

#include "import/utdf/plan.hpp"
#include "import/utdf/volumes.hpp"

namespace crossway::utdf {

using scenario::CountSheet;

scenario::TimingSheet read_timing(const scenario::FieldFile<scenario::TimingSheet>& file, Warnings& warnings) {
  const std::vector<table::Sheet> sheets = table::read_sheets(file.path, file.named_at);
  const Records records(sheets);
  const Node node = read_node(records, junction_numbered(records, file.node, file.named_at));
  Notes notes;
  scenario::TimingSheet sheet = sheet_of(records, node, notes);
  for (const ImportNote& note : notes) warnings.push_back(note.subject + ": " + note.reason);
  sheet.volumes = volumes_of(records, node, warnings);
  if (sheet.plan) return sheet;
  if (node.type == Node::Type::Signal || sheet.volumes.series.empty()) {
    throw InputError(node.source, node.label() + " has no phases with both movements and times",
                     "choose another node, or give the file to --counts for its volumes alone");
  }
  warnings.push_back(node.label() + " has no signal, so only its volumes are used");
  return sheet;
}

CountSheet read_volumes(std::span<const table::Sheet> sheets, const std::string& node, Warnings& warnings) {
  const Records records(sheets);
  const Node chosen = read_node(records, junction_numbered(records, node, {}));
  CountSheet sheet = volumes_of(records, chosen, warnings);
  if (sheet.series.empty()) throw InputError(chosen.source, chosen.label() + " has no volumes", "choose another node");
  return sheet;
}

}  // namespace crossway::utdf
