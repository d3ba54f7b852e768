module(USES api/request renderer/base)
embed(route_files ${CMAKE_CURRENT_SOURCE_DIR} routes.json)
