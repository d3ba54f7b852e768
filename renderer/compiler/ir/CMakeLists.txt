module(USES renderer/base renderer/formats)
