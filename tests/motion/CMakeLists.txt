add_executable(motion_vertices vertices.c)
target_link_libraries(motion_vertices PRIVATE ${modules})
add_dependencies(motion_vertices shadercast)
