module(USES renderer/base renderer/formats renderer/raster renderer/raster/texture)
