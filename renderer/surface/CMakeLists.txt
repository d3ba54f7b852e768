module(surface USES shaderlab hlsl)
embed(sc_surface surface_files ${CMAKE_CURRENT_SOURCE_DIR} *.hlsl)
