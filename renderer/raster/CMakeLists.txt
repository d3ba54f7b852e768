include(../simd/levels.cmake)
module(raster USES base texture)
add_vector_sources(sc_raster)
