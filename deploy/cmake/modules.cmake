# The build's vocabulary. A module is a folder with a CMakeLists.txt. It is a static library, whose target is its path
# with underscores: renderer/base/cache is renderer_base_cache.

include(${CMAKE_CURRENT_LIST_DIR}/versions.cmake)

# Untrusted input is parsed only here, and only in helper programs. Nothing else may use these folders.
set(CONFINED_FOLDERS "^renderer/(compiler|import)(/|$)")

# add_modules_under(FOLDER...) adds every module in these folders, at any depth.
function(add_modules_under)
  foreach(top ${ARGN})
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS ${top}/CMakeLists.txt)
    foreach(list ${lists})
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# module([USES folder...] [PACKAGES pkg-config-name...] [PROGRAM name]) builds this folder's C files, and sets MODULE to
# its target. USES lists every module whose headers it includes; the build fails on any other. PROGRAM is made of main.c.
function(module)
  cmake_parse_arguments(arg "" "PROGRAM" "USES;PACKAGES" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE / _ target ${folder})
  set(MODULE ${target} PARENT_SCOPE)
  foreach(used ${arg_USES})
    if(used MATCHES "${CONFINED_FOLDERS}" AND NOT folder MATCHES "${CONFINED_FOLDERS}")
      message(FATAL_ERROR "${folder} does not run confined, so it cannot use ${used}")
    endif()
  endforeach()

  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(REMOVE_ITEM sources main.c)
  file(GLOB code CONFIGURE_DEPENDS *.[ch] vector/*.[ch])
  set(check ${PROJECT_SOURCE_DIR}/deploy/cmake/check_includes.cmake)
  add_custom_command(OUTPUT includes.checked DEPENDS ${code} CMakeLists.txt ${check} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDER=${folder} "-DUSES=${arg_USES}"
                             "-DFILES=${code}" -P ${check}
                     COMMAND ${CMAKE_COMMAND} -E touch includes.checked)
  add_library(${target} STATIC ${sources} includes.checked)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)

  list(TRANSFORM arg_USES REPLACE / _)
  target_link_libraries(${target} PUBLIC ${arg_USES} m)
  if(arg_PACKAGES)
    list(JOIN arg_PACKAGES | names)
    list(FILTER OLDEST_VERSIONS INCLUDE REGEX "^(${names})>=")
    pkg_check_modules(${target}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${arg_PACKAGES} ${OLDEST_VERSIONS})
    target_link_libraries(${target} PUBLIC PkgConfig::${target}_packages)
  endif()
  if(arg_PROGRAM)
    add_executable(${arg_PROGRAM} main.c)
    target_link_libraries(${arg_PROGRAM} PRIVATE ${target})
    set_property(GLOBAL APPEND PROPERTY SHADERCAST_PROGRAMS ${arg_PROGRAM})
  endif()
  set_property(GLOBAL APPEND PROPERTY SHADERCAST_MODULES ${target})
endfunction()

# embed(SYMBOL ROOT GLOB...) adds `const FileList SYMBOL` to the module: the matching files, named relative to ROOT.
function(embed symbol root)
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${root} ${patterns})
  list(SORT names CASE INSENSITIVE) # For file_list_find.
  set(text "#include \"renderer/base/file.h\"\n")
  set(rows "")
  set(count 0)
  foreach(name ${names})
    string(APPEND text "static const unsigned char bytes${count}[] = {\n#embed \"${root}/${name}\" suffix(,)\n0};\n")
    string(APPEND text "static FileDigest digest${count};\n")
    string(APPEND rows "{\"${name}\", (const char *)bytes${count}, sizeof bytes${count} - 1, &digest${count}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY
       CONTENT "${text}static const File files[] = {\n${rows}};\nconst FileList ${symbol} = {files, ${count}};\n")
  list(TRANSFORM names PREPEND ${root}/)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${names}")
  target_sources(${MODULE} PRIVATE ${source})
endfunction()

# link_checksums(FRONTS program... OF program...) builds the checksums of the second programs into each of the first.
function(link_checksums)
  cmake_parse_arguments(arg "" "" "FRONTS;OF" ${ARGN})
  set(sums ${PROJECT_BINARY_DIR}/checksums.txt)
  add_custom_command(OUTPUT ${sums} DEPENDS ${arg_OF} COMMAND ${CMAKE_COMMAND} -E sha1sum ${arg_OF} > ${sums})
  file(CONFIGURE OUTPUT checksums.c CONTENT "[[gnu::used, gnu::retain]] static const char SUMS[] = {\n#embed \"${sums}\"\n};\n")
  set_source_files_properties(${PROJECT_BINARY_DIR}/checksums.c PROPERTIES OBJECT_DEPENDS ${sums})
  add_library(checksums OBJECT ${PROJECT_BINARY_DIR}/checksums.c)
  foreach(front ${arg_FRONTS})
    target_link_libraries(${front} PRIVATE checksums)
  endforeach()
endfunction()

# add_vector_sources() compiles the module's vector/*.c into it once for each CpuLevel.
function(add_vector_sources)
  file(GLOB sources CONFIGURE_DEPENDS vector/*.c)
  set(table ${PROJECT_SOURCE_DIR}/renderer/base/cpu.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
  file(READ ${table} text)
  string(REPLACE "\\\n" "" text "${text}")
  if(NOT text MATCHES "#define CPU_LEVELS_${CMAKE_SYSTEM_PROCESSOR}\\(X\\)([^\n]*)")
    message(FATAL_ERROR "renderer/base/cpu.h lists no CPU levels for ${CMAKE_SYSTEM_PROCESSOR}")
  endif()
  string(REGEX MATCHALL "X\\([a-z0-9]+, \"[^\"]+" rows "${CMAKE_MATCH_1}")
  foreach(row ${rows})
    string(REGEX MATCH "\\((.+), \"(.+)" row "${row}")
    set(objects ${MODULE}_${CMAKE_MATCH_1})
    add_library(${objects} OBJECT ${sources})
    target_compile_definitions(${objects} PRIVATE LEVEL_SUFFIX="_${CMAKE_MATCH_1}")
    target_compile_options(${objects} PRIVATE -march=${CMAKE_MATCH_2} -mprefer-vector-width=512 -fno-slp-vectorize)
    target_sources(${MODULE} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
