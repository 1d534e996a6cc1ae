crossway_tests(crowd crossway_crowd)
