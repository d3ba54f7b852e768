module(USES api/files api/problem renderer/base renderer/base/cache renderer/base/maths renderer/encode
            renderer/raster
       PACKAGES libcjson libsodium)
