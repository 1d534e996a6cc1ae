# Tests the Unity package.
name: crossway-dotnet
channels:
  - conda-forge
dependencies:
  - dotnet-sdk=10
