crossway_module(site crossway_core)
