# Tests that run HLSL through to machine code, and the tool behind the comparison with glslang and Mesa.
add_library(hlsl_runner STATIC runner.c)
target_link_libraries(hlsl_runner PUBLIC ${modules})

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE hlsl_runner PkgConfig::cmocka)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/data/hlsl)
endforeach()
target_sources(test_hlsl_random PRIVATE generator.c)
