# Builds the Python package, for whichever Python asks.
name: crossway-nanobind
channels:
  - conda-forge
dependencies:
  - nanobind=2.12
