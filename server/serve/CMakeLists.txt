module(PROGRAM shadercast-serve
       USES api/files api/inspect api/openapi api/problem api/request renderer/assets renderer/base
            renderer/base/cache server/cli server/http server/link server/pool server/preview server/stream server/web)
