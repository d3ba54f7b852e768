module(USES renderer/base renderer/base/simd renderer/formats PACKAGES libisal libjpeg libwebp libgif)
add_vector_sources()
