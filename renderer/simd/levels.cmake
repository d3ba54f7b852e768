# add_vector_sources(TARGET) compiles this folder's vector/*.c into the target once for each CpuLevel.
function(add_vector_sources target)
  file(GLOB sources CONFIGURE_DEPENDS vector/*.c)
  set(levels baseline avx2 avx512)
  set(architectures x86-64 x86-64-v3 x86-64-v4)
  foreach(level architecture IN ZIP_LISTS levels architectures)
    add_library(${target}_${level} OBJECT ${sources})
    target_compile_options(${target}_${level} PRIVATE -march=${architecture} -mprefer-vector-width=512
                                                      -fno-slp-vectorize)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${level}>)
  endforeach()
endfunction()
