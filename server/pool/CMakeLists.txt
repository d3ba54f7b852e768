module(USES renderer/base PACKAGES libuv)
