module(USES renderer/base renderer/base/maths renderer/base/simd renderer/formats)
add_vector_sources()
