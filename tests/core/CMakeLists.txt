crossway_tests(core crossway_core)
