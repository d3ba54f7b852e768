module(USES renderer/assets renderer/base renderer/base/cache renderer/base/maths renderer/formats renderer/library
            renderer/pipeline/graph renderer/raster renderer/raster/texture renderer/scene)
