#pragma once

// Charts as inline SVG, for `Page::figure`. Labels are plain text; colours are CSS.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/span.hpp"
#include "core/vec.hpp"

namespace crossway::report {

/// Colours that can be told apart, for series. They repeat after eight.
std::string_view series_colour(std::size_t index);
/// As 07:15, or 07:15:30 where the seconds are not zero.
std::string clock_text(double seconds, bool with_seconds = false);
/// Roughly, in pixels.
double text_width(std::string_view text);
/// Cut to the width of so many Latin letters.
std::string shortened(std::string_view text, std::size_t letters);
/// The `d` of an SVG path, without the points that make no difference to it.
std::string path_data(std::span<const Vec2> pixels);

struct Axis {
  struct Tick {
    double at = 0;
    std::string label;
  };

  std::string label;
  Span range;
  std::vector<Tick> ticks;  ///< Round numbers by default.
  bool is_clock = false;    ///< Its values are seconds from midnight.
};

/// From round number to round number, with room for `low` and `high`.
Span round_range(double low, double high);

/// Marks are given in the axes' units, are drawn in order, and are clipped to the axes.
class Plot {
 public:
  static constexpr double kWidth = 900;

  /// `height` is that of the area within the axes, in the pixels of `kWidth`. Long tick labels widen the left margin.
  Plot(Axis x, Axis y, double height = 240);

  void line(std::span<const Vec2> points, std::string_view colour, double width = 1.5, bool dashed = false);
  /// `tip` shows under the pointer.
  void box(Span x, Span y, std::string_view colour, std::string_view tip = {});
  /// A box `pixels` high, about `y`.
  void band(Span x, double y, double pixels, std::string_view colour);
  void dot(Vec2 at, std::string_view colour, double radius = 3.5);
  /// A line with a cap at each end, as for a confidence interval.
  void whisker(Vec2 from, Vec2 to, std::string_view colour);
  /// Centred on `at`.
  void text(Vec2 at, std::string_view text, std::string_view colour = "#1c2530");
  /// Adds an entry to the legend.
  void key(std::string_view label, std::string_view colour);

  /// `description` is for those who cannot see it.
  [[nodiscard]] std::string svg(std::string_view description) const;

 private:
  struct Key {
    std::string label;
    std::string colour;
  };

  [[nodiscard]] Vec2 pixel(Vec2 point) const;
  [[nodiscard]] std::string axes() const;

  Axis x_;
  Axis y_;
  double left_ = 62;
  Vec2 size_;
  std::string marks_;
  std::vector<Key> keys_;
};

}  // namespace crossway::report
