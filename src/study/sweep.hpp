#pragma once

#include <span>
#include <string>
#include <vector>

namespace crossway::study {

/// One combination of a sweep's values.
struct Setting {
  std::vector<std::string> overrides;  ///< Each is KEY=VALUE, with one value.
  std::string label;                   ///< Those that vary. Empty if none does.
};

/// Every combination of the values in assignments such as KEY=20,30,40, KEY=20..40:5 or KEY=[20,30],[30,20]. A key that
/// is given again gets more values. The last key varies fastest.
std::vector<Setting> sweep(std::span<const std::string> sets, std::span<const std::string> sweeps = {});

}  // namespace crossway::study
