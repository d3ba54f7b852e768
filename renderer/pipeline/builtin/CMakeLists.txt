module(USES renderer/base/cache renderer/base/maths renderer/pipeline/shared renderer/raster/texture)
