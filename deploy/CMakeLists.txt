# What `cmake --install` installs, and the Debian package that the target `package` makes of it.
install(TARGETS shadercast)
install(TARGETS shadercast-serve ${helpers} DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/shadercast)

set(manual ${PROJECT_BINARY_DIR}/shadercast.1)
install(CODE "
  set(PROGRAM \"$<TARGET_FILE:shadercast>\")
  set(TEMPLATE \"${CMAKE_CURRENT_SOURCE_DIR}/share/shadercast.1.in\")
  set(OUTPUT \"${manual}\")
  set(VERSION ${PROJECT_VERSION})
  include(\"${CMAKE_CURRENT_SOURCE_DIR}/cmake/manual.cmake\")")
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES share/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME shadercast)
install(DIRECTORY ../docs/ TYPE DOC)
install(FILES ../LICENSE TYPE DOC RENAME copyright)
# The notices of what is built into the programs.
foreach(package llvm-19-dev libstb-dev libjs-codemirror)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} TYPE DOC RENAME copyright.${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the shadercast authors")
set(CPACK_PACKAGE_DESCRIPTION "An HTTP service and command line that compile ShaderLab to SIMD code, and draw
materials, models and scenes on the CPU as pictures, animations or streams.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
include(CPack)
