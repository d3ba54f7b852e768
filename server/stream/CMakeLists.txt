module(USES api/files api/request renderer/base renderer/base/cache renderer/base/sandbox renderer/encode server/link
            server/pool)
