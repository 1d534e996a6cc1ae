#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "import/xml/element.hpp"

namespace crossway::xml {

struct Handlers {
  /// Receives each opening tag and its depth, which is 0 for the root. Returns whether to read what is inside it.
  std::function<bool(const Element& element, int depth)> open;
  /// Optional: receives the end of each element that `open` accepted.
  std::function<void(std::string_view name)> close;
  /// Optional: receives the text between tags, in pieces.
  std::function<void(std::string_view text)> text;
};

/// Streams a file, gzipped or not, through the handlers. It follows no external entity.
/// A file that cannot be opened is blamed on `named_at`.
void read(const std::filesystem::path& file, const Source& named_at, const Handlers& handlers);
/// Likewise for a document of under 2 GB in memory. `name` is for messages.
void parse(std::string_view bytes, const std::string& name, const Handlers& handlers);

}  // namespace crossway::xml
