#pragma once

// Limits on how far apart in height places may be. No limit is taken that would contradict those before it, so there
// are always heights that keep to all of them.

#include <cstddef>
#include <cstdint>
#include <vector>

namespace crossway::osm {

class Heights {
 public:
  /// From the firmest. A solution may be asked to keep only to those up to one kind.
  enum class Kind : std::uint8_t {
    Slope,   ///< Along a road.
    Beside,  ///< Between roads that keep level with each other.
    Under,   ///< Headroom, for which the lower road dives.
    Over     ///< Or for which the upper one climbs.
  };
  /// `to` is at least `gain` above `from`.
  struct Limit {
    std::size_t from = 0;
    std::size_t to = 0;
    double gain = 0;
    Kind kind = Kind::Slope;
  };

  explicit Heights(std::size_t places) : out_(places), in_(places), witness_(places) {}

  /// The two may differ by `usual`, or by as much as `utmost` where headroom cannot be had otherwise.
  /// All of these come before any other limit.
  void join(std::size_t a, std::size_t b, double usual, double utmost);
  /// Takes the limit, if it would hold with `spare` more gain.
  bool offer(const Limit& limit, double spare = 0);
  /// Takes it, if steeper slopes make that possible.
  bool insist(const Limit& limit);

  /// The lowest heights that are nowhere below these, and the highest that are nowhere above them.
  [[nodiscard]] std::vector<double> raised(std::vector<double> heights, Kind up_to) const;
  [[nodiscard]] std::vector<double> lowered(std::vector<double> heights, Kind up_to) const;

 private:
  /// A chain of limits that contradicts a new one, and by how much. Empty if there is none.
  struct Conflict {
    std::vector<std::size_t> chain;
    double excess = 0;
  };

  Conflict make_room(const Limit& limit);
  bool steepen(const Conflict& conflict);
  void add(const Limit& limit);
  void push(std::vector<double>& heights, Kind up_to, bool upwards) const;

  std::vector<Limit> limits_;   ///< Slopes come first, in pairs.
  std::vector<double> utmost_;  ///< For each slope.
  std::vector<std::vector<std::size_t>> out_;
  std::vector<std::vector<std::size_t>> in_;
  std::vector<double> witness_;  ///< Heights that keep to every limit, so that a new one disturbs only a few.
};

}  // namespace crossway::osm
