module(effects USES base)
embed(sc_effects effect_files ${CMAKE_CURRENT_SOURCE_DIR} *.shader *.json *.png)
