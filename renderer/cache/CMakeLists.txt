module(cache USES base PACKAGES libsodium)
