#pragma once

#include <span>
#include <string>
#include <string_view>

#include "serve/guard.hpp"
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

/// Whether it is a script, style or icon of the viewer. A browser asks for those without a token.
bool is_viewer_part(std::string_view path);

/// A page that needs no other file, and shows why a scenario was refused.
std::string refusal_page(std::string_view message);

/// As `{"error": {"status", "cause", "fix"}}`. It is defined with the API.
std::string refusal_json(const Refusal& refusal);
/// JSON for a path of the API, and otherwise text.
Reply refusal_reply(const Refusal& refusal, std::string_view path);

constexpr std::string_view kApi = "/api/";
constexpr std::string_view kJson = "application/json";
constexpr std::string_view kHtml = "text/html; charset=utf-8";

}  // namespace crossway::serve
