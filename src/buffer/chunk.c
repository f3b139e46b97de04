/* chunk.c: runs of pages, kept in bitmaps, so that free neighbours merge by themselves. */
#include "buffer/chunk.h"
#include "support/util.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The first page from `page` on whose bit is `set`, or `end`. */
static unsigned next_page(const uint64_t *map, bool set, unsigned page, unsigned end)
{
    while (page < end) {
        uint64_t word = (set ? map[page / 64] : ~map[page / 64]) >> page % 64;
        if (word)
            return MIN(end, page + (unsigned)__builtin_ctzll(word));
        page = (page | 63) + 1;
    }
    return end;
}

/* The bits of map word `word` that lie in [first, end). */
static uint64_t range_mask(unsigned word, unsigned first, unsigned end)
{
    uint64_t mask = first > word * 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
    return end < (word + 1) * 64 ? mask & ~(UINT64_MAX << end % 64) : mask;
}

/* The pages begin on a boundary of the largest page size that a kernel may use. */
static size_t header_bytes(size_t page_count)
{
    return roundup(sizeof(struct chunk) + page_count * sizeof(weir_block), (size_t)64 << 10);
}

void *chunk_map_pages(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

struct chunk *chunk_new(size_t bytes)
{
    unsigned page_count = (unsigned)(bytes / PAGE_BYTES);
    size_t header = header_bytes(page_count);
    struct chunk *chunk = chunk_map_pages(header + bytes);
    if (!chunk)
        return NULL;
    /* Where huge pages are always on, the first touch would otherwise cost 2 MiB. */
    madvise(chunk, header + bytes, MADV_NOHUGEPAGE);
    list_init(&chunk->on_shelf);
    chunk->pages = (uint8_t *)chunk + header;
    chunk->page_count = chunk->free_pages = chunk->longest_run = page_count;
    for (unsigned word = 0; word * 64 < page_count; word++)
        chunk->free[word] = range_mask(word, 0, page_count);
    return chunk;
}

void chunk_free(struct chunk *chunk)
{
    munmap(chunk, header_bytes(chunk->page_count) + (size_t)chunk->page_count * PAGE_BYTES);
}

static void mark_taken(struct chunk *chunk, unsigned first, unsigned end)
{
    for (unsigned word = first / 64; word * 64 < end; word++) {
        uint64_t mask = range_mask(word, first, end);
        chunk->dirty_pages -= (unsigned)__builtin_popcountll(chunk->dirty[word] & mask);
        chunk->free[word] &= ~mask;
        chunk->dirty[word] &= ~mask;
        chunk->stale[word] &= ~mask;
    }
    chunk->free_pages -= end - first;
    chunk->longest_run = MIN(chunk->longest_run, chunk->free_pages);
}

int chunk_take(struct chunk *chunk, unsigned count)
{
    if (count > chunk->longest_run)
        return -1;
    for (unsigned end = 0;;) {
        unsigned first = next_page(chunk->free, true, end, chunk->page_count);
        if (first + count > chunk->page_count)
            break;
        end = next_page(chunk->free, false, first, first + count);
        if (end == first + count) {
            mark_taken(chunk, first, end);
            return (int)first;
        }
    }
    chunk->longest_run = count - 1;
    return -1;
}

void chunk_give(struct chunk *chunk, unsigned first, unsigned count)
{
    for (unsigned word = first / 64; word * 64 < first + count; word++) {
        uint64_t mask = range_mask(word, first, first + count);
        chunk->free[word] |= mask;
        chunk->dirty[word] |= mask;
    }
    chunk->dirty_pages += count;
    chunk->free_pages += count;
    chunk->longest_run = chunk->free_pages;
}

static void purge(struct chunk *chunk, unsigned first, unsigned end)
{
    /* Rounded inward: a system page that is larger than ours may hold bytes in use. */
    size_t system_page = (size_t)sysconf(_SC_PAGESIZE);
    size_t from = roundup((size_t)first * PAGE_BYTES, system_page);
    size_t to = (size_t)end * PAGE_BYTES / system_page * system_page;
    if (from < to)
        madvise(chunk->pages + from, to - from, MADV_DONTNEED);
    chunk->dirty_pages -= end - first;
}

void chunk_sweep(struct chunk *chunk, bool all)
{
    if (!chunk->dirty_pages)
        return;
    if (all)
        memcpy(chunk->stale, chunk->dirty, sizeof chunk->stale);
    unsigned first, end = 0;
    while ((first = next_page(chunk->stale, true, end, chunk->page_count)) < chunk->page_count) {
        end = next_page(chunk->stale, false, first, chunk->page_count);
        purge(chunk, first, end);
    }
    for (unsigned word = 0; word < CHUNK_MAP_WORDS; word++)
        chunk->stale[word] = chunk->dirty[word] &= ~chunk->stale[word];
}
