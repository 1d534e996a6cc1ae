# The toolchain and every library. ./run and ./test create it in the user's cache folder.
name: crossway
channels:
  - conda-forge
dependencies:
  # toolchain
  - gxx=16
  - cmake=4.4
  - ninja
  - ccache
  - clang-tools=22
  - clangxx=22 # clang-tidy finds no stddef.h without it
  - nodejs=26
  # engine
  - tbb-devel=2023
  - jolt-physics=5.5
  - embree=4
  # files and geometry
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  - expat
  - zlib
  - geos=3.14
  - libgdal-core=3.13
  - sqlite>=3.45 # an older one overwrites libsqlite's files
  - minizip<4.2 # 4.2 overwrites gtest's files
  # program
  - cli11=2.7
  - libboost-headers=1.91
  - mosquitto=2.0
  - mpich=5 # only for the part of `compare` that is loaded under mpirun
  # tests
  - gtest=1.17
  - rapidcheck
