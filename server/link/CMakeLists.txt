module(USES api/request renderer/assets/shader renderer/base renderer/base/cache PACKAGES libuv)
