include(../simd/levels.cmake)
module(texture USES base maths)
add_vector_sources(sc_texture)
