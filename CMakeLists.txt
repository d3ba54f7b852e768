cmake_minimum_required(VERSION 3.25)

# The rasteriser and samplers are written in Clang's vector types.
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
endif()
project(shadercast VERSION 0.1.0 DESCRIPTION "Renders Unity shaders with no Unity and no GPU" LANGUAGES C)
if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang OR CMAKE_C_COMPILER_VERSION VERSION_LESS 19)
  message(FATAL_ERROR "shadercast needs Clang 19 or later; deploy/install-packages installs it")
endif()

set(SHADERCAST_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined or thread")
option(SHADERCAST_TESTS "Build the tests and benchmarks" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE SHADERCAST_VERSION="${PROJECT_VERSION}" CPU_ARCHITECTURE=${CMAKE_SYSTEM_PROCESSOR})
# Contraction, or the sign of char, would let the choice of CPU change a pixel.
add_compile_options(-ffp-contract=off -fsigned-char -fno-math-errno -fno-strict-aliasing -ffunction-sections -fdata-sections
                    -fstack-protector-strong -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Wno-psabi)
add_link_options(-fuse-ld=lld-19 LINKER:--as-needed,--gc-sections,--build-id=sha1,-z,relro,-z,now)
if(SHADERCAST_SANITIZE)
  add_compile_options(-O1 -fsanitize=${SHADERCAST_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${SHADERCAST_SANITIZE})
endif()

find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)
include(deploy/cmake/modules.cmake)

add_modules_under(renderer api server)
get_property(helpers GLOBAL PROPERTY SHADERCAST_PROGRAMS)
list(REMOVE_ITEM helpers shadercast shadercast-serve)
# ETags and a batch's stamps follow a front's build id, so that must change with the code that draws.
link_checksums(FRONTS shadercast shadercast-serve OF ${helpers})
add_dependencies(shadercast shadercast-serve)

add_subdirectory(deploy)
if(SHADERCAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
