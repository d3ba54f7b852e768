add_executable(sandbox_subject subject.c)
target_link_libraries(sandbox_subject PRIVATE sc_sandbox)
set_target_properties(sandbox_subject PROPERTIES OUTPUT_NAME shadercast-test-subject)
add_dependencies(test_sandbox sandbox_subject)

target_link_options(test_asset_replies PRIVATE LINKER:--wrap=sandbox_run)
add_dependencies(test_asset_replies shadercast)
