# scripts/package conda builds this, after the engine for web pages, which needs an environment of its own.
context:
  version: ${{ env.get("CROSSWAY_VERSION") }}

package:
  name: crossway
  version: ${{ version }}

source:
  - path: ..
  - path: ../build/share/crossway/web
    target_directory: build/share/crossway/web
    use_gitignore: false

build:
  script:
    # The build sees no other variable. npm needs the user's own certificates, proxy and registry, if there are any.
    env:
      CCACHE_DIR: ${{ env.get("CCACHE_DIR") }}
      HTTPS_PROXY: ${{ env.get("HTTPS_PROXY", default="") }}
      NODE_EXTRA_CA_CERTS: ${{ env.get("NODE_EXTRA_CA_CERTS", default="") }}
      NPM_CONFIG_USERCONFIG: ${{ env.get("HOME") }}/.npmrc
    content:
      # The project's own flags keep a run's bits the same in every build.
      - unset CXXFLAGS CPPFLAGS
      - >-
        cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
        -DCMAKE_PREFIX_PATH=$PREFIX -DCROSSWAY_TESTS=OFF -DCROSSWAY_BUNDLE=OFF
      - cmake --build build --parallel $CPU_COUNT
      - cmake --install build --prefix $PREFIX --strip
      # Whichever release of GDAL is installed.
      - ln -s ../libgdal.so $PREFIX/lib/crossway/libgdal.so

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - ccache
    - cmake
    - ninja
    - nodejs 26.*
  host:
    - cli11 2.7.*
    - embree 4.*
    - expat
    - geos 3.14.*
    - jolt-physics 5.5.*
    - libboost-headers 1.91.*
    - libgdal-core 3.13.*
    - libiconv
    - minizip <4.2
    - mosquitto 2.0.*
    - mpich 5.*
    - nlohmann_json 3.12.*
    - sqlite >=3.45
    - tbb-devel 2023.*
    - tomlplusplus 3.3.*
    - zlib
  run:
    - ${{ pin_compatible("embree", upper_bound="x") }}
    - ${{ pin_compatible("jolt-physics", upper_bound="x.x") }}
    - ${{ pin_compatible("mosquitto", upper_bound="x") }}
  # Studies on several machines need it, and nothing else does.
  run_constraints:
    - mpich 5.*
  ignore_run_exports:
    from_package:
      - minizip
      - mpich
      - sqlite

tests:
  - script:
      - crossway run $PREFIX/share/crossway/examples/crossroads.toml --duration 60

about:
  summary: Live 3D traffic for a real place
  license: MIT
  license_file: LICENSE
