#pragma once

// The roads as rows of cross-sections. All that lies on one cross-section is lifted alike, so lanes and pavements meet
// with no steps.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "site/site.hpp"
#include "site/terrain.hpp"

namespace crossway::layout::drape {

struct Section {
  Vec3 centre;  ///< With its own height.
  Vec2 along;
  double half_width = 0;
  double paved = 0;  ///< How far pavements reach beyond that, up to the next section.
  double lift = 0;
};

/// A link and the one that runs back beside it. With no links, it is a side of a junction.
struct Street {
  std::vector<LinkId> links;
  JunctionId from;
  JunctionId to;
  std::vector<Section> sections;  ///< Two or more.

  /// Searches from the section `near`, and leaves that at the one before the point.
  [[nodiscard]] double lift_at(Vec2 point, std::size_t& near) const;
};

class Streets {
 public:
  explicit Streets(const Site& site);

  /// The stretch of a street from one section to the next.
  struct Piece {
    std::uint32_t street = 0;
    std::uint32_t section = 0;
  };
  struct Hit {
    Piece piece;
    double gap = 0;  ///< From the edge of the carriageway. Negative within it.
  };

  /// At least those whose edges are within 12 m.
  [[nodiscard]] std::span<const Piece> around(Vec2 point) const;
  /// Of those on the point's own level.
  [[nodiscard]] std::optional<Hit> nearest(Vec3 point) const;
  [[nodiscard]] double lift_at(Vec2 point, Piece piece) const;
  [[nodiscard]] const Section& section(Piece piece) const { return all_[piece.street].sections[piece.section]; }
  Section& section(Piece piece) { return all_[piece.street].sections[piece.section]; }
  [[nodiscard]] std::span<const Street> all() const { return all_; }
  std::span<Street> all() { return all_; }

 private:
  void file(Piece piece);

  std::vector<Street> all_;
  std::unordered_map<std::uint64_t, std::vector<Piece>> cells_;
};

/// Gives each section its lift, and returns those of the junctions.
Table<JunctionId, double> grade(Streets& streets, const Site& site, const Terrain& terrain, double max_grade,
                                bool from_map);

}  // namespace crossway::layout::drape
