crossway_module(traffic crossway_site crossway_signals)
crossway_hot(traffic)
