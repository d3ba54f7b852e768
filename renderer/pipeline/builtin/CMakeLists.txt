module(USES renderer/base/cache renderer/base/maths renderer/formats renderer/pipeline/shared renderer/raster/texture)
