module(PROGRAM shadercast-draw
       USES api/files api/inspect api/load api/request renderer/assets/shader renderer/base renderer/base/cache
            renderer/base/sandbox renderer/encode renderer/pipeline server/link server/pool)
