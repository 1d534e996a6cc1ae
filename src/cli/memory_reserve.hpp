#pragma once

namespace crossway::cli {

/// Sets memory aside, to be given up when there is no more. Freeing a document and telling the user both take some.
void keep_memory_in_reserve();

}  // namespace crossway::cli
