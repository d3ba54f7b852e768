module(PROGRAM shadercast-image
       USES renderer/base renderer/base/maths renderer/base/sandbox renderer/formats renderer/import
       PACKAGES libisal libtiff-4)

# Otherwise Clang turns the choices in PNG's Paeth filter into branches, which cannot be predicted.
target_compile_options(${MODULE} PRIVATE -mllvm -x86-cmov-converter=false)
