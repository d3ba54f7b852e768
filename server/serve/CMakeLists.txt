module(USES api/inspect api/problem api/request renderer/assets renderer/assets/shader renderer/base
            renderer/base/cache server/cli server/http server/pool server/preview server/stream server/web)
embed(specification_files ${PROJECT_SOURCE_DIR}/api openapi.json)
