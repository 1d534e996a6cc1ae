#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace crossway::sumo {

/// Counts what the import leaves out or simplifies, so that each kind is reported once.
class Skipped {
 public:
  void add(std::string_view what) { ++left_out_[std::string(what)]; }
  void add_element(std::string_view name) { add("<" + std::string(name) + ">"); }
  void add_simplified(std::string_view how) { ++simplified_[std::string(how)]; }
  [[nodiscard]] Warnings warnings() const;

 private:
  std::map<std::string, int> left_out_;
  std::map<std::string, int> simplified_;
};

}  // namespace crossway::sumo
