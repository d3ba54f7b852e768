module(USES renderer/base)
