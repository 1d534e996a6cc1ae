# Compiles the engine to WebAssembly. It brings a clang and a Node.js of its own, and so cannot share an environment.
name: crossway-web
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
