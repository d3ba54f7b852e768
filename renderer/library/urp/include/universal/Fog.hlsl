// For #include_with_pragmas.
#pragma multi_compile_fog
