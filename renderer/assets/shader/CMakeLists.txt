module(USES renderer/base renderer/base/cache renderer/base/sandbox renderer/base/simd renderer/formats)
add_vector_sources()
