#include "import/osm/read/runs.hpp"

#include <algorithm>
#include <utility>

namespace crossway::osm {
namespace {

/// Metres. A way that leaves the bounds sooner than this after a node ends at that node.
constexpr double kShortestStub = 0.5;

/// Shares of the way from one point to another.
struct Part {
  double begin = 0;
  double end = 1;

  void keep_between(double from, double to, double low, double high) {
    if (from >= low && from <= high && to >= low && to <= high) return;
    if (from == to) {
      end = -1;
      return;
    }
    const double at_low = (low - from) / (to - from);
    const double at_high = (high - from) / (to - from);
    begin = std::max(begin, std::min(at_low, at_high));
    end = std::min(end, std::max(at_low, at_high));
  }
};

class Cutter {
 public:
  Cutter(Way& way, Map& map) : way_(&way), map_(&map), is_highway_(way.tags.has("highway")) {}

  void add(NodeIndex from, NodeIndex to) {
    const Vec2 start = map_->nodes[from].at;
    const Vec2 stop = map_->nodes[to].at;
    Part part;
    part.keep_between(start.x, stop.x, map_->low.x, map_->high.x);
    part.keep_between(start.y, stop.y, map_->low.y, map_->high.y);
    const bool is_cut = part.begin > 0 || part.end < 1;
    if (is_cut && (part.end < part.begin || (part.end - part.begin) * distance(start, stop) < kShortestStub)) {
      interrupt();
      return;
    }
    if (run_.empty()) {
      run_.push_back(part.begin > 0 ? make_node(from, start + ((stop - start) * part.begin)) : from);
      if (is_interrupted_) mark_edge(run_.front());
    }
    run_.push_back(part.end < 1 ? make_node(to, start + ((stop - start) * part.end)) : to);
    if (part.end < 1) interrupt();
  }

  void interrupt() {
    if (!run_.empty()) mark_edge(run_.back());
    is_interrupted_ = true;
    finish();
  }

  void finish() {
    if (!run_.empty()) way_->runs.push_back(std::exchange(run_, {}));
  }

 private:
  NodeIndex make_node(NodeIndex beyond, Vec2 at) {
    map_->nodes.push_back({.id = map_->nodes[beyond].id, .at = at, .is_edge = true, .is_made = true});
    return static_cast<NodeIndex>(map_->nodes.size() - 1);
  }

  /// A road does not end where a fence or a park that shares its node is cut.
  void mark_edge(NodeIndex node) {
    if (is_highway_) map_->nodes[node].is_edge = true;
  }

  Way* way_;
  Map* map_;
  bool is_highway_;
  bool is_interrupted_ = false;
  std::vector<NodeIndex> run_;
};

}  // namespace

void cut_runs(std::span<const std::optional<NodeIndex>> course, Way& way, Map& map) {
  Cutter cutter(way, map);
  std::optional<NodeIndex> last;
  for (const std::optional<NodeIndex> node : course) {
    if (!node) cutter.interrupt();
    if (node && last && node != last) cutter.add(*last, *node);
    last = node;
  }
  cutter.finish();
}

}  // namespace crossway::osm
