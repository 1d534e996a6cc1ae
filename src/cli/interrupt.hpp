#pragma once

namespace crossway::cli {

/// From now on Ctrl-C, SIGTERM and SIGHUP only ask to stop. Another, two seconds or more later, ends the program.
void catch_interrupts();
bool interrupted();

}  // namespace crossway::cli
