module(USES renderer/base renderer/base/cache renderer/base/sandbox renderer/formats)
