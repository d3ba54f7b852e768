module(USES renderer/assets renderer/base renderer/base/cache renderer/base/maths renderer/library
            renderer/raster renderer/raster/texture renderer/scene)
