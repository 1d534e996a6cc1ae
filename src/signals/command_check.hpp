#pragma once

#include <optional>
#include <string>

#include "signals/command.hpp"
#include "site/site.hpp"

namespace crossway {

/// Why a command does not fit its signal; empty if it does. Without the timing that is running, a phase of any fits.
std::string fault_in(const Site& site, const ControlSignal& command, std::optional<int> running = {});

/// -1 if there is none.
int timing_called(const SignalPlan& plan, const std::string& name);

}  // namespace crossway
