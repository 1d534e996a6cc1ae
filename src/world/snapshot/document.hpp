#pragma once

// The envelope of a snapshot, which is the same in every format.

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace crossway::snapshot {

using Json = nlohmann::json;

constexpr int kFormat = 2;
constexpr std::string_view kSaveAgain = "save it again with `crossway run --save`";

/// That of this program.
std::string_view version();
std::string hex(std::uint64_t bits);

/// The text of a document, with its checksum.
std::string seal(const Json& document);
/// Refuses what is not a whole snapshot of a format that this version knows.
Json unseal(std::string_view text, const Source& source);

/// `difference` says what does not fit.
InputError another_site(const Json& document, const Source& source, std::string_view difference);

}  // namespace crossway::snapshot
