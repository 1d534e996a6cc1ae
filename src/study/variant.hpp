#pragma once

// One of the things that a study compares, and one run of it.

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "report/comparison.hpp"
#include "site/site.hpp"

namespace crossway::study {

struct Variant {
  /// `origin` is whatever it was made from, for what a site's fingerprint leaves out.
  Variant(std::string title, std::shared_ptr<const Site> laid_out, const RunSettings& run, std::string_view origin);

  std::string name;
  std::shared_ptr<const Site> site;  ///< Its runs share it.
  RunSettings settings;
  std::uint64_t fingerprint;  ///< Of the site and of the settings, but for the seed.
  std::uint64_t key;          ///< Of that, its origin and this build of the engine.
};

struct Run {
  const Variant* variant = nullptr;
  std::uint64_t seed = 0;

  /// Runs with the same key give the same record.
  [[nodiscard]] std::uint64_t key() const;
};

/// A reading for each of a variant's places.
using Record = std::vector<report::Reading>;

/// The site first.
std::vector<report::RowKey> places_of(const Variant& variant);

/// On the caller's thread alone. Nothing if it was stopped.
std::optional<Record> simulate(const Run& run, const std::stop_token& stop = {});

/// On one line, and exact.
std::string encode(const Record& record);
std::optional<Record> decode(std::string_view text);

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t hash = 0);
/// Of the program's own file, so that it tells apart two builds of one version too.
std::uint64_t engine_key();

}  // namespace crossway::study
