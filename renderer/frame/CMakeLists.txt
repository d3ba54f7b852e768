module(frame USES base maths mesh scene shader shaderlab raster texture jit cache)
embed(sc_frame frame_shader_files ${CMAKE_CURRENT_SOURCE_DIR}/shaders *.shader)
