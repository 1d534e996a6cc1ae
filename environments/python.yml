# Lints and tests the Python package.
name: crossway-python
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - numpy
  - ruff
  - mypy
