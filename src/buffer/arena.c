/* arena.c: cuts chunks into blocks. A class that is a whole number of pages gets a run to itself; any other
 * gets a slot in a shared run. The fullest chunks are tried first, which lets the others drain. */
#include "buffer/arena.h"
#include "buffer/chunk.h"
#include "support/util.h"

enum {
    SLOT_RUN_BYTES = MIN_CHUNK_BYTES,
    SLOT_RUN_PAGES = SLOT_RUN_BYTES / PAGE_BYTES,
    /* Chunks tried on each shelf, so that a large, fragmented arena costs no more than a small one. */
    SHELF_PROBES = 8,
    MIN_SPARE_PAGES = (16 << 20) / PAGE_BYTES,
    MAX_SPARE_PAGES = 4 * MIN_SPARE_PAGES
};

/* It lies at the start of its run, and the slots' bytes at the end. */
struct slot_run {
    struct list in_class;
    weir_block *free;
    struct chunk *chunk;
    unsigned page, slots, used;
    unsigned carved; /* Slots past these have never been touched. */
    weir_block blocks[];
};

/* It spins a little before it sleeps, as musl's mutexes do anyway. */
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define BRIEF_LOCK PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define BRIEF_LOCK PTHREAD_MUTEX_INITIALIZER
#endif

void arena_init(struct arena *arena, weir_pool *pool, size_t chunk_bytes)
{
    /* The lock is held for less time than it takes to sleep and be woken, so a waiter first spins a bit. */
    *arena = (struct arena){
        .lock = BRIEF_LOCK, .pool = pool, .chunk_bytes = chunk_bytes, .spare_pages = MIN_SPARE_PAGES};
    for (size_t i = 0; i < ARENA_SHELVES; i++)
        list_init(&arena->shelves[i]);
    for (size_t i = 0; i < CLASS_COUNT; i++)
        list_init(&arena->open_runs[i]);
}

static void shelve(struct arena *arena, struct chunk *chunk)
{
    unsigned shelf = chunk->free_pages ? 1 + 4 * chunk->free_pages / chunk->page_count : 0;
    if (shelf == chunk->shelf)
        return;
    chunk->shelf = shelf;
    list_remove(&chunk->on_shelf);
    /* At the front: its free pages are the likeliest to be in the processor's cache. */
    list_append(arena->shelves[shelf].next, &chunk->on_shelf);
}

static struct chunk *add_chunk(struct arena *arena)
{
    struct chunk *chunk = chunk_new(arena->chunk_bytes);
    if (!chunk)
        return NULL;
    arena->chunks++;
    chunk->arena = arena;
    list_append(&arena->shelves[0], &chunk->on_shelf);
    shelve(arena, chunk);
    return chunk;
}

bool arena_reserve(struct arena *arena)
{
    pthread_mutex_lock(&arena->lock);
    bool has_one = arena->keeps_a_chunk = arena->chunks || add_chunk(arena);
    pthread_mutex_unlock(&arena->lock);
    return has_one;
}

static void drop_chunk(struct arena *arena, struct chunk *chunk)
{
    arena->chunks--;
    arena->dirty_pages -= chunk->dirty_pages;
    list_remove(&chunk->on_shelf);
    chunk_free(chunk);
}

static int take_from_chunk(struct arena *arena, struct chunk *chunk, unsigned count)
{
    unsigned dirty = chunk->dirty_pages;
    int page = chunk_take(chunk, count);
    if (page < 0)
        return page;
    arena->dirty_pages -= dirty - chunk->dirty_pages;
    arena->used_pages += count;
    shelve(arena, chunk);
    /* Memory that was given back early is wanted again. Repeating that would fault every page in anew. */
    if (arena->swept_early && dirty == chunk->dirty_pages) {
        arena->swept_early = false;
        arena->spare_pages = MIN(2 * arena->spare_pages, MAX_SPARE_PAGES);
    }
    return page;
}

/* Returns the first page of a run in `*chunk`, or -1. */
static int take_pages(struct arena *arena, unsigned count, struct chunk **chunk)
{
    for (struct list *shelf = &arena->shelves[1]; shelf < arena->shelves + ARENA_SHELVES; shelf++) {
        struct list *last = shelf->prev;
        for (int probe = 0; probe < SHELF_PROBES && !list_is_empty(shelf); probe++) {
            struct list *node = shelf->next;
            *chunk = CONTAINER_OF(node, struct chunk, on_shelf);
            int page = take_from_chunk(arena, *chunk, count);
            if (page >= 0)
                return page;
            if (node == last)
                break;
            list_remove(node);
            list_append(shelf, node);
        }
    }
    *chunk = add_chunk(arena);
    return *chunk ? take_from_chunk(arena, *chunk, count) : -1;
}

static void give_pages(struct arena *arena, struct chunk *chunk, unsigned first, unsigned count)
{
    chunk_give(chunk, first, count);
    arena->used_pages -= count;
    arena->dirty_pages += count;
    if (arena->closed && chunk->free_pages == chunk->page_count)
        drop_chunk(arena, chunk);
    else
        shelve(arena, chunk);
}

static weir_block *describe(weir_block *block, struct chunk *chunk, unsigned page, size_t offset,
                            unsigned size_class)
{
    *block = (weir_block){.references = 1,
                          .kind = (uint8_t)size_class,
                          .page = (uint16_t)page,
                          .pool = chunk->arena->pool,
                          .data = chunk->pages + (size_t)page * PAGE_BYTES + offset,
                          .capacity = class_bytes(size_class),
                          .chunk = chunk};
    return block;
}

static weir_block *take_whole_run(struct arena *arena, unsigned size_class)
{
    struct chunk *chunk;
    int page = take_pages(arena, (unsigned)(class_bytes(size_class) / PAGE_BYTES), &chunk);
    return page < 0 ? NULL : describe(&chunk->blocks[page], chunk, (unsigned)page, 0, size_class);
}

static struct slot_run *run_at(const struct chunk *chunk, unsigned page)
{
    return (struct slot_run *)(void *)(chunk->pages + (size_t)page * PAGE_BYTES);
}

static bool open_run(struct arena *arena, unsigned size_class)
{
    struct chunk *chunk;
    int page = take_pages(arena, SLOT_RUN_PAGES, &chunk);
    if (page < 0)
        return false;
    struct slot_run *run = run_at(chunk, (unsigned)page);
    size_t slots = (SLOT_RUN_BYTES - sizeof *run) / (sizeof(weir_block) + class_bytes(size_class));
    *run = (struct slot_run){.chunk = chunk, .page = (unsigned)page, .slots = (unsigned)slots};
    list_append(&arena->open_runs[size_class], &run->in_class);
    return true;
}

static weir_block *take_slot(struct arena *arena, unsigned size_class)
{
    struct list *open = &arena->open_runs[size_class];
    if (list_is_empty(open) && !open_run(arena, size_class))
        return NULL;
    struct slot_run *run = CONTAINER_OF(open->next, struct slot_run, in_class);
    if (++run->used == run->slots)
        list_remove(&run->in_class);
    weir_block *block = run->free;
    if (block) {
        run->free = block->next;
        return block;
    }
    size_t offset = SLOT_RUN_BYTES - (run->slots - run->carved) * class_bytes(size_class);
    return describe(&run->blocks[run->carved++], run->chunk, run->page, offset, size_class);
}

static void give_slot(struct arena *arena, weir_block *block)
{
    struct slot_run *run = run_at(block->chunk, block->page);
    if (run->used == run->slots)
        list_append(&arena->open_runs[block->kind], &run->in_class);
    block->next = run->free;
    run->free = block;
    if (--run->used == 0) {
        list_remove(&run->in_class);
        give_pages(arena, run->chunk, run->page, SLOT_RUN_PAGES);
    }
}

unsigned arena_take(struct arena *arena, unsigned size_class, unsigned count, weir_block **blocks)
{
    bool is_slot = class_bytes(size_class) % PAGE_BYTES != 0;
    unsigned taken = 0;
    pthread_mutex_lock(&arena->lock);
    for (; taken < count; taken++) {
        *blocks = is_slot ? take_slot(arena, size_class) : take_whole_run(arena, size_class);
        if (!*blocks)
            break;
        blocks = &(*blocks)->next;
    }
    *blocks = NULL;
    arena->blocks_out[size_class] += taken;
    pthread_mutex_unlock(&arena->lock);
    return taken;
}

static void sweep(struct arena *arena, bool all)
{
    for (size_t shelf = 1; shelf < ARENA_SHELVES; shelf++) {
        LIST_FOR_EACH (node, &arena->shelves[shelf]) {
            struct chunk *chunk = CONTAINER_OF(node, struct chunk, on_shelf);
            arena->dirty_pages -= chunk->dirty_pages;
            chunk_sweep(chunk, all);
            arena->dirty_pages += chunk->dirty_pages;
            bool is_kept = arena->keeps_a_chunk && arena->chunks == 1 && !arena->closed;
            if (chunk->free_pages == chunk->page_count && !chunk->dirty_pages && !is_kept)
                drop_chunk(arena, chunk);
        }
    }
}

void arena_give(weir_block *blocks, bool sweep_is_coming)
{
    while (blocks) {
        struct arena *arena = blocks->chunk->arena;
        pthread_mutex_lock(&arena->lock);
        while (blocks && blocks->chunk->arena == arena) {
            weir_block *block = blocks;
            blocks = block->next;
            arena->blocks_out[block->kind]--;
            if (block->capacity % PAGE_BYTES)
                give_slot(arena, block);
            else
                give_pages(arena, block->chunk, block->page, (unsigned)(block->capacity / PAGE_BYTES));
        }
        if (!sweep_is_coming && arena->dirty_pages > arena->spare_pages) {
            sweep(arena, true);
            arena->swept_early = true;
        }
        pthread_mutex_unlock(&arena->lock);
    }
}

void arena_sweep(struct arena *arena, bool all)
{
    pthread_mutex_lock(&arena->lock);
    sweep(arena, all);
    arena->spare_pages = MIN_SPARE_PAGES;
    pthread_mutex_unlock(&arena->lock);
}

bool arena_is_dirty(struct arena *arena)
{
    pthread_mutex_lock(&arena->lock);
    bool dirty = arena->dirty_pages > 0;
    pthread_mutex_unlock(&arena->lock);
    return dirty;
}

void arena_close(struct arena *arena)
{
    pthread_mutex_lock(&arena->lock);
    arena->closed = true;
    sweep(arena, true);
    pthread_mutex_unlock(&arena->lock);
}

void arena_count(struct arena *arena, struct arena_census *census)
{
    pthread_mutex_lock(&arena->lock);
    census->chunks += arena->chunks;
    census->resident_bytes += (arena->used_pages + arena->dirty_pages) * PAGE_BYTES;
    for (size_t i = 0; i < CLASS_COUNT; i++)
        census->blocks_out[i] += arena->blocks_out[i];
    pthread_mutex_unlock(&arena->lock);
}
