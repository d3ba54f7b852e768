module()

# memory.c charges allocations to requests.
target_link_options(${MODULE} INTERFACE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc,--wrap=free
                    LINKER:--undefined=memory_enter)
