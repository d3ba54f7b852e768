module(PROGRAM shadercast-codegen USES renderer/base renderer/base/sandbox renderer/compiler/ir renderer/formats)

# LLVM is linked statically, with the x86 back end alone: that starts sooner than libLLVM and is a third of its size.
find_program(LLVM_CONFIG NAMES llvm-config-19 REQUIRED)
function(ask_llvm variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND ${answer})
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_headers --includedir)
ask_llvm(llvm_libraries --link-static --libfiles x86codegen x86desc x86info passes)
target_include_directories(${MODULE} SYSTEM PRIVATE ${llvm_headers})
target_link_libraries(${MODULE} PRIVATE ${llvm_libraries} stdc++ z zstd)
