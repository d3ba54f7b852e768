module(USES api/files api/prefab api/problem api/request api/staging renderer/assets renderer/assets/shader renderer/base renderer/base/maths renderer/formats
            renderer/pipeline renderer/scene renderer/scene/particles
       PACKAGES libxxhash)
