module(unity USES base)
embed(sc_unity unity_include_files ${CMAKE_CURRENT_SOURCE_DIR}/include *.cginc)
embed(sc_unity unity_shader_files ${CMAKE_CURRENT_SOURCE_DIR}/shaders *.shader)
