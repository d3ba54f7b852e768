module(USES renderer/base renderer/base/simd renderer/formats renderer/raster/texture)
add_vector_sources()
