#pragma once

namespace crossway::cli {

/// Until `catch_interrupts`, they end the program at once, with a message.
void explain_interrupts();
/// From now on Ctrl-C, SIGTERM and SIGHUP only ask to stop. Another, two seconds or more later, ends the program.
void catch_interrupts();
bool interrupted();

}  // namespace crossway::cli
