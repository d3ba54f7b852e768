module(USES renderer/base renderer/base/cache renderer/base/maths renderer/base/sandbox renderer/formats
            renderer/library renderer/raster/texture)
