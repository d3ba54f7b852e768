module(PROGRAM shadercast-image
       USES renderer/base renderer/base/maths renderer/base/sandbox renderer/base/simd renderer/formats
            renderer/import renderer/import/document renderer/raster/texture
       PACKAGES libisal libturbojpeg)
add_vector_sources()
