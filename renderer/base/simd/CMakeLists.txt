module(USES renderer/base)

# add_vector_sources() compiles the module's vector/*.c into it once for each CpuLevel.
function(add_vector_sources)
  file(GLOB sources CONFIGURE_DEPENDS vector/*.c)
  set(levels baseline avx2 avx512)
  set(architectures x86-64 x86-64-v3 x86-64-v4)
  foreach(level architecture IN ZIP_LISTS levels architectures)
    add_library(${MODULE}_${level} OBJECT ${sources})
    target_compile_options(${MODULE}_${level} PRIVATE -march=${architecture} -mprefer-vector-width=512
                                                      -fno-slp-vectorize)
    target_sources(${MODULE} PRIVATE $<TARGET_OBJECTS:${MODULE}_${level}>)
  endforeach()
endfunction()
