#include "world/snapshot/document.hpp"

#include <format>

#include "core/json.hpp"
#include "world/snapshot/hasher.hpp"
#include "world/snapshot/whole.hpp"

namespace crossway::snapshot {
namespace {

constexpr std::string_view kChecksumKey = R"(,"checksum":)";
/// Some editors put this at the start of what they save.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The last member of the document, which covers every byte before it.
std::string checksum_of(std::string_view text) { return std::format("{}\"{}\"}}", kChecksumKey, hex(hash_of(text))); }

bool is_sealed(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  const std::size_t at = text.rfind(kChecksumKey);
  return at != std::string_view::npos && text.substr(at) == checksum_of(text.substr(0, at));
}

}  // namespace

std::string_view version() { return CROSSWAY_VERSION; }

std::string hex(std::uint64_t bits) { return std::format("{:016x}", bits); }

std::string seal(const Json& document) {
  std::string text = json_text(document);
  text.pop_back();
  text += checksum_of(text) + "\n";
  return text;
}

Json unseal(std::string_view text, const Source& source) {
  auto document = parse_json<Json>(text);
  if (!document.contains("crossway") || document.at("crossway") != "snapshot") {
    throw InputError(source, "this is not a snapshot, or it is cut short",
                     "name a whole file that `crossway run --save` wrote");
  }
  const auto format = whole_in<std::int64_t>(document.at("format"), "format");
  if (format > kFormat) {
    throw InputError(source, std::format("this snapshot has format {}, and this Crossway reads {}", format, kFormat),
                     "open it with a newer Crossway");
  }
  if (!is_sealed(text)) throw InputError(source, "this snapshot was edited or damaged after it was saved", kSaveAgain);
  document.erase("checksum");
  return document;
}

InputError another_site(const Json& document, const Source& source, std::string_view difference) {
  return {source,
          std::format("this snapshot is of another site, '{}': {}", document.at("site").at("name").get<std::string>(),
                      difference),
          "give the scenario and the --set options that it was saved with"};
}

}  // namespace crossway::snapshot
