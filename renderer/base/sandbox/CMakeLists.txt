module(USES renderer/base PACKAGES libseccomp)

# Relative, so that an installed tree can be moved.
file(RELATIVE_PATH helper_folder ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/shadercast)
target_compile_definitions(${MODULE} PRIVATE SHADERCAST_HELPER_FOLDER="${helper_folder}")
