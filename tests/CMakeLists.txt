# Each unit/*.c is a cmocka program, linked with every module but the importers, which have their own tests.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
get_property(modules GLOBAL PROPERTY SHADERCAST_MODULES)
list(FILTER modules EXCLUDE REGEX ^renderer_import_)
file(GLOB programs CONFIGURE_DEPENDS unit/*.c)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${modules} PkgConfig::cmocka)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

# The pool without the other modules, so that the ThreadSanitizer build is small.
add_executable(test_pool_alone EXCLUDE_FROM_ALL unit/test_pool.c)
target_link_libraries(test_pool_alone PRIVATE server_pool PkgConfig::cmocka)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
