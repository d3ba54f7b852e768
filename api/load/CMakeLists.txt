module(USES api/files api/problem api/request api/staging renderer/assets renderer/base renderer/formats
            renderer/pipeline renderer/scene)
