module(USES renderer/base renderer/formats renderer/import)
