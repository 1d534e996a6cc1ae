#include "report/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

#include "report/page.hpp"

namespace crossway::report {
namespace {

constexpr double kRightMargin = 24;
constexpr double kTopMargin = 10;
constexpr double kLetter = 7;  // About the width of one, in pixels.
constexpr std::size_t kLongestLabel = 28;

double round_step(double range, double steps) {
  const double rough = range / steps;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= rough) return factor * power;
  }
  return 10 * power;
}

double clock_step(double range) {
  for (const double step : {1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600}) {
    if (range / step <= 10) return step;
  }
  return 43200 * std::ceil(range / 432000);
}

/// With a range that is not empty, and ticks whose labels fit.
Axis completed(Axis axis) {
  if (!(axis.range.to > axis.range.from)) axis.range.to = axis.range.from + 1;
  for (Axis::Tick& tick : axis.ticks) tick.label = shortened(tick.label, kLongestLabel);
  const double range = axis.range.to - axis.range.from;
  if (!axis.ticks.empty() || !std::isfinite(range)) return axis;
  const double step = axis.is_clock ? clock_step(range) : round_step(range, 7);
  const auto last = std::llround(std::floor((axis.range.to / step) + 1e-6));
  for (auto i = std::llround(std::ceil((axis.range.from / step) - 1e-6)); i <= last; ++i) {
    const double at = static_cast<double>(i) * step;
    axis.ticks.push_back({at, axis.is_clock ? clock_text(at, step < 60) : std::format("{:.8g}", at)});
  }
  return axis;
}

/// Whether the points between two of a line lie so near the chord that they need not be drawn.
bool is_straight(std::span<const Vec2> points) {
  const Vec2 chord = points.back() - points.front();
  const Vec2 along = unit(chord);
  return std::ranges::all_of(points, [&](Vec2 point) {
    const Vec2 offset = point - points.front();
    return std::abs(cross(along, offset)) < 0.25 && dot(along, offset) > -0.25 &&
           dot(along, offset) < norm(chord) + 0.25;
  });
}

}  // namespace

double text_width(std::string_view text) {
  double width = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // Letters of three bytes or more are mostly Chinese, and twice as wide.
    if ((byte & 0xC0U) != 0x80U) width += byte >= 0xE3U ? 1.8 * kLetter : kLetter;
  }
  return width;
}

std::string shortened(std::string_view text, std::size_t letters) {
  if (text_width(text) <= kLetter * static_cast<double>(letters)) return std::string(text);
  std::size_t end = std::min(text.size() - 1, 4 * letters);
  while (end > 0 && ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U ||
                     text_width(text.substr(0, end)) > kLetter * static_cast<double>(letters - 1))) {
    --end;
  }
  return std::string(text.substr(0, end)) + "…";
}

std::string path_data(std::span<const Vec2> pixels) {
  std::string data;
  for (std::size_t from = 0, i = 0; i < pixels.size(); ++i) {
    if (i > 0 && i + 1 < pixels.size() && is_straight(pixels.subspan(from, i + 2 - from))) continue;
    data += std::format("{}{:.1f} {:.1f}", i == 0 ? 'M' : ' ', pixels[i].x, pixels[i].y);
    from = i;
  }
  return data;
}

std::string_view series_colour(std::size_t index) {
  constexpr std::array<std::string_view, 8> kColours{"#1560a8", "#d9730d", "#1f8a5b", "#a6408f",
                                                     "#c2372e", "#3ba3c9", "#85701b", "#566270"};
  return kColours.at(index % kColours.size());
}

std::string clock_text(double seconds, bool with_seconds) {
  const long long whole = std::llround(seconds);
  const std::string minutes = std::format("{:02}:{:02}", whole / 3600 % 24, whole / 60 % 60);
  return with_seconds || whole % 60 != 0 ? std::format("{}:{:02}", minutes, whole % 60) : minutes;
}

Span round_range(double low, double high) {
  if (!(high > low)) high = low + 1;
  const double step = round_step(high - low, 6);
  return {std::floor(low / step) * step, std::ceil(high / step) * step};
}

Plot::Plot(Axis x, Axis y, double height) : x_(completed(std::move(x))), y_(completed(std::move(y))) {
  for (const Axis::Tick& tick : y_.ticks)
    left_ = std::max(left_, text_width(tick.label) + (y_.label.empty() ? 12 : 32));
  size_ = {kWidth - left_ - kRightMargin, height};
}

Vec2 Plot::pixel(Vec2 point) const {
  return {size_.x * (point.x - x_.range.from) / (x_.range.to - x_.range.from),
          size_.y * (y_.range.to - point.y) / (y_.range.to - y_.range.from)};
}

void Plot::line(std::span<const Vec2> points, std::string_view colour, double width, bool dashed) {
  if (points.size() < 2) return;
  std::vector<Vec2> pixels;
  pixels.reserve(points.size());
  for (const Vec2 point : points) pixels.push_back(pixel(point));
  marks_ += std::format(R"(<path d="{}" stroke="{}" stroke-width="{:g}"{}/>)", path_data(pixels), escaped(colour),
                        width, dashed ? R"( stroke-dasharray="5 4")" : "");
}

void Plot::box(Span x, Span y, std::string_view colour, std::string_view tip) {
  const Vec2 a = pixel({x.from, y.from});
  const Vec2 b = pixel({x.to, y.to});
  marks_ += std::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"{})", std::min(a.x, b.x),
                        std::min(a.y, b.y), std::abs(b.x - a.x), std::abs(b.y - a.y), escaped(colour),
                        tip.empty() ? "/>" : "><title>" + escaped(tip) + "</title></rect>");
}

void Plot::band(Span x, double y, double pixels, std::string_view colour) {
  const double half = pixels * (y_.range.to - y_.range.from) / size_.y / 2;
  box(x, {y - half, y + half}, colour);
}

void Plot::dot(Vec2 at, std::string_view colour, double radius) {
  const Vec2 centre = pixel(at);
  marks_ += std::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:g}" fill="{}"/>)", centre.x, centre.y, radius,
                        escaped(colour));
}

void Plot::whisker(Vec2 from, Vec2 to, std::string_view colour) {
  const Vec2 a = pixel(from);
  const Vec2 b = pixel(to);
  const Vec2 cap = left_of(unit(b - a)) * 4;
  marks_ +=
      std::format(R"(<path d="{}{}{}" stroke="{}" stroke-width="1.5"/>)", path_data(std::array{a, b}),
                  path_data(std::array{a - cap, a + cap}), path_data(std::array{b - cap, b + cap}), escaped(colour));
}

void Plot::text(Vec2 at, std::string_view text, std::string_view colour) {
  const Vec2 centre = pixel(at);
  marks_ += std::format(R"(<text x="{:.1f}" y="{:.1f}" fill="{}" font-size="11">{}</text>)", centre.x, centre.y + 4,
                        escaped(colour), escaped(text));
}

void Plot::key(std::string_view label, std::string_view colour) {
  keys_.push_back({shortened(label, 100), std::string(colour)});
}

std::string Plot::axes() const {
  std::string grid;
  std::string labels;
  for (const Axis::Tick& tick : x_.ticks) {
    const double x = pixel({tick.at, 0}).x;
    grid += std::format("M{:.1f} 0V{:.1f}", x, size_.y + 4);
    labels += std::format(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)", x, size_.y + 18, escaped(tick.label));
  }
  for (const Axis::Tick& tick : y_.ticks) {
    const double y = pixel({0, tick.at}).y;
    grid += std::format("M-4 {:.1f}H{:.1f}", y, size_.x);
    labels += std::format(R"(<text x="-8" y="{:.1f}" text-anchor="end">{}</text>)", y + 4, escaped(tick.label));
  }
  labels += std::format(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)", size_.x / 2, size_.y + 36, escaped(x_.label));
  labels += std::format(R"svg(<text transform="translate({:.1f} {:.1f})rotate(-90)">{}</text>)svg", 13 - left_,
                        size_.y / 2, escaped(y_.label));
  return std::format(
      R"(<path d="{}" stroke="#e2e6eb"/><path d="M0 0V{:.1f}H{:.1f}" stroke="#8a94a0"/><g fill="#3b4653">{}</g>)", grid,
      size_.y, size_.x, labels);
}

std::string Plot::svg(std::string_view description) const {
  constexpr double kKeyRow = 20;
  std::string legend;
  Vec2 at{left_, 0};
  for (const Key& key : keys_) {
    const double width = text_width(key.label) + 34;
    if (at.x > left_ && at.x + width > kWidth) at = {left_, at.y + kKeyRow};
    legend += std::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="12" height="12" rx="2" fill="{}"/><text x="{:.1f}" y="{:.1f}">{}</text>)",
        at.x, at.y + 3, escaped(key.colour), at.x + 17, at.y + 13, escaped(key.label));
    at.x += width;
  }
  const double top = kTopMargin + (keys_.empty() ? 0 : at.y + kKeyRow);
  // The inner <svg> clips the marks.
  return std::format(
      R"svg(<svg viewBox="0 0 {:g} {:.0f}" role="img" aria-label="{}"><g fill="#3b4653">{}</g>)svg"
      R"svg(<g transform="translate({:.1f} {:.1f})" fill="none" text-anchor="middle" stroke-linejoin="round">{})svg"
      R"svg(<svg width="{:.1f}" height="{:.1f}">{}</svg></g></svg>)svg",
      kWidth, top + size_.y + (x_.label.empty() ? 26 : 44), escaped(description), legend, left_, top, axes(), size_.x,
      size_.y, marks_);
}

}  // namespace crossway::report
