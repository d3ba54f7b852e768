module(USES api/files api/openapi api/problem api/request renderer/assets renderer/base server/pool
            server/stream
       PACKAGES libisal libuv)
