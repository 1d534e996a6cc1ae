#include "edit/loader.hpp"

#include <mutex>
#include <system_error>
#include <utility>

#include "edit/text/spelling.hpp"
#include "import/reading.hpp"
#include "scenario/toml/writer.hpp"

namespace crossway::edit {
namespace {

namespace fs = std::filesystem;
using scenario::Node;

void find_spare_files(Node& node, const fs::path& folder, const fs::path& spare_folder) {
  for (Node& child : node.children) find_spare_files(child, folder, spare_folder);
  if (node.type != Node::Type::Text || !fs::path(node.text).has_extension()) return;
  if (node.key != "file" && node.key != "model" && node.key != "heightmap") return;
  std::error_code ignored;
  if (!exists(folder / node.text, ignored) && is_regular_file(spare_folder / node.text, ignored)) {
    node.text = absolute(spare_folder / node.text).string();
  }
}

/// The last import, which nearly every edit asks for again.
struct LastImport {
  std::mutex mutex;
  Value table;
  std::shared_ptr<const Scenario> scenario;
  std::shared_ptr<const Value> sections;
};

}  // namespace

Value value_of(const Node& node) {
  switch (node.type) {
    case Node::Type::Table: {
      Value::Table table;
      table.reserve(node.children.size());
      for (const Node& child : node.children) table.emplace_back(child.key, value_of(child));
      return table;
    }
    case Node::Type::List: {
      Value::List list;
      list.reserve(node.children.size());
      for (const Node& child : node.children) list.push_back(value_of(child));
      return list;
    }
    case Node::Type::Text:
      return node.text;
    case Node::Type::Flag:
      return node.text == "true";
    default:
      return node.number;
  }
}

Loader loader_for(const fs::path& file, std::vector<std::string> overrides, const fs::path& spare_folder) {
  return [file, overrides = std::move(overrides), spare_folder,
          last = std::make_shared<LastImport>()](std::string_view text) {
    Node root = scenario::parse_document(text, file.string());
    if (!spare_folder.empty()) find_spare_files(root, file.parent_path(), spare_folder);
    Loaded loaded;
    const auto importer = [&](const scenario::Value& table, const std::string& name) {
      const std::scoped_lock lock(last->mutex);
      if (Value asked = value_of(table.node()); asked != last->table) {
        last->scenario = read_import(table, name);
        last->sections = std::make_shared<const Value>(value_of(scenario::write_sections(*last->scenario)));
        last->table = std::move(asked);
      }
      loaded.imported = last->sections;
      return last->scenario;
    };
    loaded.scenario = load_document(std::move(root),
                                    {.overrides = overrides, .importer = importer, .may_be_empty = true}, spare_folder);
    return loaded;
  };
}

std::string text_importing(const std::string& name) {
  return std::string(kEmptyScenario) + "\n" + spell_section("[import]", Value::table({{"file", name}}));
}

}  // namespace crossway::edit
