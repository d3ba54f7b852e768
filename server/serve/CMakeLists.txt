module(serve USES http stream preview cli web inspect problem request files cache shader)
embed(sc_serve specification_files ${PROJECT_SOURCE_DIR}/api openapi.json)
