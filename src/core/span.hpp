#pragma once

namespace crossway {

struct Span {
  double from = 0;
  double to = 0;
};

}  // namespace crossway
