module(USES renderer/base PACKAGES libsodium)
