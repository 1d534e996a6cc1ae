find_package(tomlplusplus REQUIRED)
crossway_module(scenario crossway_core PRIVATE tomlplusplus::tomlplusplus)
