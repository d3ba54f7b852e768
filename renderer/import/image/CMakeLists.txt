module(PROGRAM shadercast-image
       USES renderer/base renderer/base/maths renderer/base/sandbox renderer/base/simd renderer/formats
            renderer/import renderer/import/document renderer/raster/texture
       PACKAGES libisal libtiff-4 libturbojpeg libwebp libwebpdemux OpenEXR)
add_vector_sources()

# OpenEXR's package names its C++ libraries too, which would only slow the start.
target_link_options(shadercast-image PRIVATE LINKER:--as-needed)
