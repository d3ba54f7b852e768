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

# probe-export sees what the compiler is about to lower by standing in for hlsl_lower.
add_executable(probe-export probe_export.c)
target_link_libraries(probe-export PRIVATE hlsl_runner)
target_link_options(probe-export PRIVATE LINKER:--wrap=hlsl_lower)
add_executable(probe-run probe_run.c)
target_link_libraries(probe-run PRIVATE hlsl_runner)
file(GLOB_RECURSE own_shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/renderer/library/effects/*.shader)
add_test(NAME second_opinion
         COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/second_opinion.py --build ${PROJECT_BINARY_DIR} --at-least 10
                 ${own_shaders})
