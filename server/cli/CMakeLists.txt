module(cli USES request inspect stream pool PACKAGES libuv)
