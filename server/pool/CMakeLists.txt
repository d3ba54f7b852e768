module(pool USES base PACKAGES libuv)
