// Warnings and errors are sentences for people, which name things in quotes and places as [x, y]. A finding is such a
// sentence, with what it names looked up.

#include "edit/findings.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <memory>
#include <string_view>

#include "edit/findings/gazetteer.hpp"
#include "layout/findings/review.hpp"
#include "layout/walks/geometry.hpp"

namespace crossway::edit {
namespace {

constexpr std::string_view kFix = "\n  fix: ";

/// Takes "FILE:LINE: " or "FILE: " off the front, and gives the line.
int take_source(std::string_view& text, std::string_view file) {
  if (file.empty() || !text.starts_with(file) || !text.substr(file.size()).starts_with(':')) return 0;
  const std::size_t end = text.find(": ", file.size());
  if (end == std::string_view::npos) return 0;
  int line = 0;
  if (end > file.size()) std::from_chars(&text[file.size() + 1], &text[end], line);
  text.remove_prefix(end + 2);
  return line;
}

std::optional<Vec2> place_in(std::string_view text) {
  const char* const end = std::to_address(text.end());
  for (std::size_t at = text.find(" ["); at != std::string_view::npos; at = text.find(" [", at + 1)) {
    if (!text.substr(0, at).ends_with(" at") && !text.substr(0, at).ends_with(" to")) continue;
    Vec2 place;
    const auto x = std::from_chars(std::to_address(text.begin() + at + 2), end, place.x);
    if (x.ec != std::errc() || !std::string_view(x.ptr, end).starts_with(", ")) continue;
    const auto y = std::from_chars(x.ptr + 2, end, place.y);
    if (y.ec == std::errc() && std::isfinite(place.x + place.y)) return place;
  }
  return {};
}

std::string_view last_word(std::string_view text) {
  if (text.ends_with(' ')) text.remove_suffix(1);
  return text.substr(text.rfind(' ') + 1);
}

/// A name may also be a part of a thing: "north:left", "main.left" or "avenue.crossing#2".
const Gazetteer::Entry* look_up(const Gazetteer& things, std::string_view name, std::string_view noun) {
  if (const auto* entry = things.named(name, noun)) return entry;
  if (const std::size_t colon = name.rfind(':'); colon != std::string_view::npos) {
    return things.named(name.substr(0, colon + 1), noun);
  }
  for (std::size_t dot = name.rfind('.'); dot != std::string_view::npos; dot = name.rfind('.')) {
    name = name.substr(0, dot);
    if (const auto* entry = things.named(name, noun)) return entry;
  }
  return nullptr;
}

std::vector<const Gazetteer::Entry*> things_in(std::string_view text, const Gazetteer& things) {
  std::vector<const Gazetteer::Entry*> found;
  for (std::size_t open = text.find_first_of("\"'"); open != std::string_view::npos;
       open = text.find_first_of("\"'", open + 1)) {
    const std::size_t close = text.find(text[open], open + 1);
    if (close == std::string_view::npos || (open > 0 && text[open - 1] != ' ')) continue;
    const std::string_view name = text.substr(open + 1, close - open - 1);
    if (const auto* entry = look_up(things, name, last_word(text.substr(0, open)))) found.push_back(entry);
    open = close;
  }
  return found;
}

std::optional<Vec2> crossing_of(const Path& one, const Path& other) {
  for (std::size_t i = 1; i < one.points().size(); ++i) {
    const layout::walks::Segment piece{.from = one.points()[i - 1], .to = one.points()[i]};
    for (std::size_t j = 1; j < other.points().size(); ++j) {
      if (const auto share = crossing_share(piece, {.from = other.points()[j - 1], .to = other.points()[j]})) {
        return piece.at(*share).xy();
      }
    }
  }
  return {};
}

/// A road or a footpath is long, so what is named after it says where on it.
std::optional<Vec2> place_among(const std::vector<const Gazetteer::Entry*>& named) {
  const Gazetteer::Entry& first = *named.front();
  if (named.size() == 1) return first.place;
  const Gazetteer::Entry& second = *named[1];
  if (first.line != nullptr && second.line != nullptr)
    return crossing_of(*first.line, *second.line).value_or(*first.place);
  const bool is_long = first.noun == "road" || first.noun == "footpath" || first.noun == "waypoint";
  return is_long && second.place && second.noun != first.noun ? second.place : first.place;
}

Finding locate(std::string_view text, const Gazetteer::Entry* written, const Gazetteer& things, const Model& model) {
  std::vector<const Gazetteer::Entry*> named = things_in(text, things);
  if (named.empty() && written != nullptr) named.push_back(written);
  Finding finding{.message = std::string(text)};
  std::optional<Vec2> place = place_in(text);
  if (!named.empty()) {
    finding.ref = named.front()->ref;
    if (!place) place = place_among(named);
  }
  if (place) finding.place = model.on_ground(*place);
  return finding;
}

std::string as_sentence(std::string_view text) {
  std::string sentence(text);
  if (sentence.empty()) return sentence;
  // A key, such as max_gap, keeps its spelling.
  if (!text.substr(0, text.find(' ')).contains('_')) {
    sentence.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence.front())));
  }
  return sentence.ends_with('.') || sentence.ends_with('?') ? sentence : sentence + ".";
}

}  // namespace

std::vector<Finding> findings_of(const Model& model) {
  Warnings warnings = model.site->warnings;
  warnings.append_range(layout::review(*model.site));
  if (warnings.empty()) return {};
  const Gazetteer things(model);
  std::vector<Finding> findings;
  findings.reserve(warnings.size());
  for (std::string_view text : warnings) {
    const int line = take_source(text, model.scenario->file);
    findings.push_back(locate(text, line > 0 ? things.written_at(line) : nullptr, things, model));
  }
  return findings;
}

Finding explain(const Model& model, const std::exception& error) {
  std::string_view text = error.what();
  // The line is one of the text that was refused, which the model does not have.
  take_source(text, model.scenario->file);
  const std::size_t fix = text.find(kFix);
  Finding finding = locate(text.substr(0, fix), nullptr, Gazetteer(model), model);
  finding.message = as_sentence(finding.message);
  if (fix != std::string_view::npos) finding.message += " " + as_sentence(text.substr(fix + kFix.size()));
  return finding;
}

}  // namespace crossway::edit
