# All that builds lastmove, from conda-forge: for macOS, and for Linux without Debian's packages.
name: lastmove
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - cadical
  - cli11
  - expat
  - fmt
  - graphviz
  - lemon
  - libboost-headers
  - libiconv
  - librsvg
  - libutf8proc
  - nauty
  - nlohmann_json
  - nodejs
  - rapidjson
  - zlib
  - zstd
  # For the Python package, and for the C++ tests.
  - python
  - pip
  - gmock
  - gtest
