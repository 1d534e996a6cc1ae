crossway_tests(serve crossway_serve)
