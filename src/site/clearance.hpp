#pragma once

namespace crossway {
struct Clearance {};
}  // namespace crossway
