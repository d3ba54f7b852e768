module(USES api/files api/problem api/request renderer/assets renderer/assets/shader renderer/base renderer/base/maths
            renderer/formats renderer/raster/texture renderer/scene)
embed(stage_files ${CMAKE_CURRENT_SOURCE_DIR} stage/*)
