#include "base/block.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_SIZE = 2 << 20 };

static void *mapped(void *block, size_t size)
{
    if (block == MAP_FAILED)
        g_error("out of memory");
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

void *block_new(size_t size)
{
    return size < HUGE_PAGE_SIZE
               ? g_malloc0(size)
               : mapped(mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
}

void *block_grow(void *block, size_t size, size_t new_size)
{
    if (size >= HUGE_PAGE_SIZE)
        return mapped(mremap(block, size, new_size, MREMAP_MAYMOVE), new_size);
    void *larger = block_new(new_size);
    if (block)
        memcpy(larger, block, size);
    block_free(block, size);
    return larger;
}

void block_free(void *block, size_t size)
{
    if (size < HUGE_PAGE_SIZE)
        g_free(block);
    else
        munmap(block, size);
}
