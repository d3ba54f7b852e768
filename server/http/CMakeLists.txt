module(http USES base problem PACKAGES libuv libmicrohttpd libsodium)
