module(USES api/files api/request renderer/base renderer/base/cache renderer/base/sandbox renderer/encode server/link
            server/pool)

# ETags and a batch's stamps follow the front's build id, so that must change with the drawing process's code too.
target_link_libraries(${MODULE} INTERFACE server_draw)
target_link_options(${MODULE} INTERFACE LINKER:--undefined=studio_run)
