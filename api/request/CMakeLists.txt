module(request USES files problem encode cache PACKAGES libcjson libsodium)
