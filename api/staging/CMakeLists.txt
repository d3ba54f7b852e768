module(staging USES request scene effects texture)
embed(sc_staging stage_files ${CMAKE_CURRENT_SOURCE_DIR} stage/*)
