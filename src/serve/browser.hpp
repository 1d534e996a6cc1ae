#pragma once

#include <string>

namespace crossway::serve {

/// Asks the desktop to open an address, and does not wait for it. False if there is no program to ask.
bool open_in_browser(std::string url);

}  // namespace crossway::serve
