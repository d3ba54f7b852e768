module(staging USES request scene effects unity texture)
embed(sc_staging stage_files ${CMAKE_CURRENT_SOURCE_DIR} stage/*)
