module(USES api/files api/problem renderer/base renderer/base/cache renderer/base/maths renderer/encode
            renderer/formats renderer/raster renderer/scene
       PACKAGES libcjson libsodium)
