module(USES api/problem renderer/base PACKAGES libuv libmicrohttpd libsodium)
