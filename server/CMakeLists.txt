add_executable(shadercast main.c)
target_link_libraries(shadercast PRIVATE sc_cli sc_serve sc_batch)

# It starts the helper programs, which are the renderer's targets named shadercast-NAME.
get_directory_property(folders DIRECTORY ${PROJECT_SOURCE_DIR} SUBDIRECTORIES)
foreach(folder ${folders})
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(FILTER targets INCLUDE REGEX "^shadercast-")
  if(targets)
    add_dependencies(shadercast ${targets})
  endif()
endforeach()
