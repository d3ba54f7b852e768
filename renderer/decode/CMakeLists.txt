module(decode USES base)

# decoder(NAME [USES module...] [PACKAGES pkg-config-name...]) builds the folder NAME as the helper shadercast-NAME.
# Each kind of file has its own program, so that none waits for another's libraries to load.
function(decoder name)
  cmake_parse_arguments(arg "" "" "USES;PACKAGES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  add_executable(shadercast-${name} ${sources})
  list(TRANSFORM arg_USES PREPEND sc_)
  pkg_check_modules(${name}_decoder REQUIRED QUIET IMPORTED_TARGET ${arg_PACKAGES})
  target_link_libraries(shadercast-${name} PRIVATE sc_decode sc_sandbox ${arg_USES} PkgConfig::${name}_decoder)
endfunction()

decoder(bundle PACKAGES libarchive)
decoder(image USES maths texture PACKAGES libisal libtiff-4)
decoder(model USES maths mesh PACKAGES assimp libcjson)
decoder(sound PACKAGES sndfile)
decoder(unity PACKAGES yaml-0.1)

# Otherwise Clang turns the choices in PNG's Paeth filter into branches, which cannot be predicted.
target_compile_options(shadercast-image PRIVATE -mllvm -x86-cmov-converter=false)
