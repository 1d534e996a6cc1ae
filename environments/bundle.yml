# Makes an installation that needs nothing outside its folder.
name: crossway-bundle
channels:
  - conda-forge
dependencies:
  - patchelf=0.17
  - xz
