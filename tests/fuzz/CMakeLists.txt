# Each fuzz_NAME.c is a fuzz target, seeded from the files under tests/data/NAME.
#
# Every build links it with driver.c, as the test fuzz_NAME: each seed, its truncations, and seeded mutations of it.
# With -DSHADERCAST_SANITIZE=address,undefined,fuzzer-no-link there is also libfuzzer_NAME, which ./run builds.
get_property(importers GLOBAL PROPERTY SHADERCAST_MODULES)
list(FILTER importers INCLUDE REGEX ^renderer_import_)
file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  string(REPLACE fuzz_ "" subject ${name})
  file(GLOB_RECURSE seeds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/data/${subject}/*)
  add_executable(${name} ${source} driver.c)
  target_link_libraries(${name} PRIVATE ${modules} ${importers} hlsl_runner)
  add_test(NAME ${name} COMMAND ${name} ${seeds})
  if(SHADERCAST_SANITIZE MATCHES fuzzer-no-link)
    add_executable(libfuzzer_${subject} ${source} $<TARGET_OBJECTS:fuzz_guide>)
    target_link_libraries(libfuzzer_${subject} PRIVATE ${modules} ${importers} hlsl_runner)
    target_link_options(libfuzzer_${subject} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()
# Compiled in every build, so that it is linted.
add_library(fuzz_guide OBJECT guide.c)
target_link_libraries(fuzz_guide PRIVATE ${modules})
