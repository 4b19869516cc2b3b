// The allocator is a header-only library; its code is compiled here.
#define VMA_IMPLEMENTATION
#include <vma/vk_mem_alloc.h>
