#pragma once

#include <stdexcept>

namespace crossway::snapshot {

/// The contents make no sense. JSON of the wrong shape throws the library's own exceptions.
class Misfit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace crossway::snapshot
