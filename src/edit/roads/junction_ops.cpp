#include <algorithm>
#include <utility>

#include "edit/roads/parts.hpp"
#include "edit/roads/shapes.hpp"
#include "edit/roads/surgery.hpp"
#include "scenario/names.hpp"

namespace crossway::edit::roads {
namespace {

std::string control_asked(const Edit& edit, const Network& network) {
  return edit.request["value"].text_or(network.defaults("junction")["control"].text_or("priority"));
}

void set_control(const Edit& edit, Network& network, Node& node) {
  const std::string control = control_asked(edit, network);
  if (!std::ranges::contains(kControls, control)) {
    const std::vector<std::string> known(kControls.begin(), kControls.end());
    refuse("there is no control " + in_quotes(control), scenario::suggest(control, known, ""));
  }
  if (control == kControls.at(std::to_underlying(node.was->control))) return;
  if (control == "roundabout") {
    for (Street* street : node.arms) drop_shapes(network, *street);
    outdate(network, node);
  }
  Value& entry = network.change(node);
  drop_right_of_way(entry);
  entry.put("stop_signs", {}).put("give_way_signs", {});
  const bool is_usual = control == network.defaults("junction")["control"].text_or("priority");
  entry.put("control", is_usual ? Value() : Value(control));
  node.loses_signal = control != "signal";
}

void set(const Edit& edit, Network& network, Node& node) {
  const std::string key = edit.request["key"].text();
  const Value& value = edit.request["value"];
  node.touched = true;
  if (key == "control") {
    set_control(edit, network, node);
  } else if (key == "height") {
    move_node(network, node, at_height(node.at.xy(), value.number_or(0)));
  } else if (key == "id") {
    const std::string id = new_id(edit);
    if (id != node.id && std::ranges::contains(network.nodes, id, &Node::id)) {
      refuse("another junction is called " + in_quotes(id), "choose another name");
    }
    network.change(node);
    node.id = id;
  } else if (key == "u_turns") {
    const bool usual = network.defaults("junction")[key].flag_or(false);
    const bool wanted = value.flag_or(usual);
    if (wanted != node.was->u_turns) outdate(network, node);
    // An end that has no entry takes no defaults.
    if (node.is_written || wanted) network.change(node).put(key, wanted == usual && node.is_written ? Value() : wanted);
  } else {
    Value& entry = network.change(node);
    if (key == "corner_radius") entry.put("outline", {});
    if (key == "crosswalk_width") entry.put("crosswalks", {}).put("crosswalk_roads", {});
    entry.put(key, value);
  }
}

void remove(Network& network, Node& node) {
  network.change(node);
  if (can_dissolve(network, node)) {
    dissolve(network, node);
  } else {
    remove_streets(network, std::vector(node.arms));
  }
}

void link(const Edit& edit, Network& network, Node& node) {
  const Ref to = ref_in(edit.request["to"]);
  if (to.kind != "junction" || to.id == node.id) refuse("a road can only lead to another junction", "pick one");
  Node& other = network.node(to.id);
  outdate(network, node);
  outdate(network, other);
  add_street(edit, network, node, other, {});
  join_up(edit, network, {});
}

/// So that the signal can be found and changed.
void add_signal(Document& document, const std::string& junction) {
  const auto is_there = [&](const Value& signal) { return signal["junction"].text_or("") == junction; };
  if (std::ranges::any_of(document.get(KeyPath("signal")).list(), is_there)) return;
  const std::string id = document.find("signal", junction) ? document.fresh_id("signal") : junction;
  document.add("signal", Value::table({{"id", id}, {"junction", junction}}));
}

}  // namespace

std::optional<Ref> edit_junction(const Edit& edit) {
  if (edit.op == "add") refuse("a junction forms where roads meet", "draw a road across another");
  Network network(*edit.before);
  Node& node = network.node(edit.ref.id);
  if (edit.op == "set") {
    set(edit, network, node);
  } else if (edit.op == "move") {
    const Value& to = edit.request["to"];
    move_node(network, node,
              at_height(to.is_nothing() ? node.at.xy() + edit.request["by"].point() : to.point(), node.at.z));
    join_up(edit, network, {&node});
  } else if (edit.op == "delete") {
    remove(network, node);
  } else if (edit.op == "link") {
    link(edit, network, node);
  } else {
    edit.refuse_op();
  }
  const std::string key = edit.op == "set" ? edit.request["key"].text() : "";
  commit(edit, network, edit.op == "delete" || key == "crosswalk_width");
  if (key == "control" && node.changed && control_asked(edit, network) == "signal") add_signal(*edit.document, node.id);
  const Node* left = node.survivor();
  return left == nullptr ? std::nullopt : std::optional(Ref{.kind = "junction", .id = left->id});
}

}  // namespace crossway::edit::roads
