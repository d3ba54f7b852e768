module(USES renderer/base PACKAGES libcjson)
