#include "layout/memory.hpp"

#include "layout/clearance/meetings.hpp"

namespace crossway {

LayoutMemory::LayoutMemory() : meetings_(std::make_unique<layout::Meetings>()) {}
LayoutMemory::LayoutMemory(LayoutMemory&&) noexcept = default;
LayoutMemory& LayoutMemory::operator=(LayoutMemory&&) noexcept = default;
LayoutMemory::~LayoutMemory() = default;

}  // namespace crossway
