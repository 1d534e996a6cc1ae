# The Python module, which scripts/build-python configures for one Python. It knows only the C API.
cmake_minimum_required(VERSION 3.28)
project(crossway_python LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
# Debian keeps one of Python's headers there.
add_compile_options(-idirafter/usr/include)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS module.cpp)
target_include_directories(_core PRIVATE ../c/include)
target_compile_options(_core PRIVATE -Wall -Wextra -Werror)
target_link_libraries(_core PRIVATE ${CROSSWAY_LIBRARY})
target_link_options(_core PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES INSTALL_RPATH $ORIGIN/lib)

install(TARGETS _core DESTINATION .)
install(DIRECTORY crossway/ DESTINATION . PATTERN __pycache__ EXCLUDE)
