#pragma once

#include <span>
#include <string>
#include <string_view>

#include "serve/server.hpp"

namespace crossway::serve {

struct ViewerFile {
  std::string_view path;
  std::string_view content;
};

/// The built viewer. The build generates this function.
std::span<const ViewerFile> viewer_files();

/// One of the viewer's files, or a 404.
Reply viewer_page(std::string_view path);

/// A page that needs no other file, and shows why a scenario was refused.
std::string refusal_page(std::string_view message);

constexpr std::string_view kHtml = "text/html; charset=utf-8";

}  // namespace crossway::serve
