# Builds the conda package.
name: crossway-conda
channels:
  - conda-forge
dependencies:
  - rattler-build=0.63
