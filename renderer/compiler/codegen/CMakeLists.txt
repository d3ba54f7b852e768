module(PROGRAM shadercast-codegen USES renderer/base renderer/base/sandbox renderer/compiler/ir renderer/formats)
target_sources(${MODULE} PRIVATE architectures/${CMAKE_SYSTEM_PROCESSOR}.c)

# LLVM is linked statically, with one back end: that starts sooner than libLLVM and is a third of its size.
find_program(LLVM_CONFIG NAMES llvm-config-19 REQUIRED)
function(ask_llvm variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND ${answer})
  set(${variable} ${answer} PARENT_SCOPE)
endfunction()
ask_llvm(llvm_headers --includedir)
string(REPLACE _64 "" back_end ${CMAKE_SYSTEM_PROCESSOR})
ask_llvm(llvm_libraries --link-static --libfiles ${back_end}codegen ${back_end}desc ${back_end}info passes)
# In a cross build, the target has the same files at the same paths.
list(TRANSFORM llvm_headers PREPEND "${CMAKE_SYSROOT}")
list(TRANSFORM llvm_libraries PREPEND "${CMAKE_SYSROOT}")
target_include_directories(${MODULE} SYSTEM PRIVATE ${llvm_headers})
target_link_libraries(${MODULE} PRIVATE ${llvm_libraries} stdc++ z zstd)
