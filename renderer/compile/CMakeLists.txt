module(compile USES surface shaderlab hlsl ir unity)
embed(sc_compile compile_files ${CMAKE_CURRENT_SOURCE_DIR} *.hlsl)

add_executable(shadercast-compile helpers/compile.c)
target_link_libraries(shadercast-compile PRIVATE sc_compile sc_sandbox)
add_executable(shadercast-codegen helpers/codegen.c)
target_link_libraries(shadercast-codegen PRIVATE sc_codegen sc_sandbox)
