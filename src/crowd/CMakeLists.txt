crossway_module(crowd crossway_site crossway_signals)
crossway_hot(crowd)
