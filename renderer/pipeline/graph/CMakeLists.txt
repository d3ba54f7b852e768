module(USES renderer/base renderer/raster renderer/raster/texture)
