#pragma once

namespace crossway {

/// Asks for the heap to be kept in huge pages, where the system offers them. A step visits memory all over a large
/// site, and spends about a tenth of its time on page-table walks without them. Call it again when the heap may have
/// grown.
void prefer_huge_pages();

}  // namespace crossway
