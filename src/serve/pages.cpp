#include "serve/pages.hpp"

#include <algorithm>

namespace crossway::serve {
namespace {

std::string_view type_of(std::string_view path) {
  if (path.ends_with(".html")) return kHtml;
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "application/octet-stream";
}

std::string escape(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '<') {
      escaped += "&lt;";
    } else if (letter == '&') {
      escaped += "&amp;";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

}  // namespace

Reply viewer_page(std::string_view path) {
  if (path == "/") path = "/index.html";
  for (const ViewerFile& file : viewer_files()) {
    if (file.path == path) return {.type = type_of(path), .body = file.content};
  }
  return {.status = 404, .body = "There is no such page.\n"};
}

bool is_viewer_part(std::string_view path) {
  return !path.ends_with(".html") && std::ranges::contains(viewer_files(), path, &ViewerFile::path);
}

Reply refusal_reply(const Refusal& refusal, std::string_view path) {
  const bool is_json = path.starts_with(kApi);
  const auto body = std::make_shared<const std::string>(is_json ? refusal_json(refusal)
                                                                : refusal.cause + "\n  fix: " + refusal.fix + "\n");
  Reply reply{.status = refusal.status, .body = *body, .owner = body};
  if (is_json) reply.type = kJson;
  if (refusal.status == 401) reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (refusal.status == 429 || refusal.status == 503) reply.headers.emplace_back("Retry-After", "1");
  return reply;
}

std::string refusal_page(std::string_view message) {
  return R"(<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Crossway: scenario refused</title>
<style>
  body { font: 16px/1.5 system-ui, sans-serif; color: #1e2733; background: #e8f0f5; margin: 12vh auto; padding: 0 1em; max-width: 50em }
  pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #fff; border-left: 4px solid #d2483c; padding: 1em }
</style>
<h1>This scenario cannot run</h1>
<pre role="alert">)" +
         escape(message) + "</pre>\n<p>Put it right, then start Crossway again.</p>\n</html>\n";
}

}  // namespace crossway::serve
