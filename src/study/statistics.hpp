#pragma once

#include <optional>
#include <span>

#include "report/comparison.hpp"

namespace crossway::study {

/// The mean of the samples that are not NaN, with its 95% interval by Student's t. Nothing if there are none.
std::optional<report::Estimate> estimate(std::span<const double> samples);

}  // namespace crossway::study
