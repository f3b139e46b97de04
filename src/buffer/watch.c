/* watch.c: leak detection, and help for memory checkers.
 *
 * Under a checker, a pooled block's stand-in has bytes of its own, from malloc and of just the size asked
 * for. So the checker's red zones, quarantine and stack traces all apply, while the pool keeps its books as
 * ever. Stand-ins bypass weir_malloc, so that watching does not change what a program's allocator sees. */
#include "buffer/watch.h"
#include "base/checking.h"
#include "base/list.h"
#include "buffer/trace.h"
#include "support/util.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <weir/base/log.h>

enum { SAMPLE_ONE_IN = 128, MAX_REPORTED_PLACES = 20 };

struct stand_in {
    weir_block block;
    weir_block *real;
    bool tracked, has_own_bytes;
    /* The lock guards the rest. */
    struct list in_tracked;
    size_t size;
    struct trace made, kept;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list tracked = {&tracked, &tracked};
static atomic_bool report_at_exit;

int watch_level_from_environment(weir_leak_detection *level, weir_error *error)
{
    const char *name = secure_getenv("WEIR_LEAKS");
    if (!name || !*name || strcasecmp(name, "off") == 0)
        *level = WEIR_LEAKS_OFF;
    else if (strcasecmp(name, "sampled") == 0)
        *level = WEIR_LEAKS_SAMPLED;
    else if (strcasecmp(name, "complete") == 0)
        *level = WEIR_LEAKS_COMPLETE;
    else
        return weir_error_set(error, WEIR_EINVAL, "WEIR_LEAKS is \"%s\", not off, sampled or complete", name);
    if (*level != WEIR_LEAKS_OFF)
        atomic_store(&report_at_exit, true);
    return 0;
}

/* At random, since a fixed stride could fall in step with a program and miss its leak for ever. */
static bool is_sampled(void)
{
    static _Thread_local uint64_t state;
    state = (state ? state : (uintptr_t)&state) * UINT64_C(6364136223846793005) + 1;
    return (state >> 33) % SAMPLE_ONE_IN == 0;
}

weir_block *watch_block(weir_block *block, size_t size, weir_leak_detection level)
{
    bool track = level == WEIR_LEAKS_COMPLETE || (level == WEIR_LEAKS_SAMPLED && is_sampled());
    bool own_bytes = block->kind <= BLOCK_HUGE && checking_look();
    if (!track && !own_bytes)
        return block;
    struct stand_in *stand_in = malloc(sizeof *stand_in);
    uint8_t *data = own_bytes ? malloc(MAX(size, 1)) : block->data;
    if (!stand_in || (own_bytes && !data)) {
        free(own_bytes ? data : NULL);
        free(stand_in);
        return block;
    }
    *stand_in = (struct stand_in){.block = {.references = 1,
                                            .kind = BLOCK_WATCHED,
                                            .read_only = block->read_only,
                                            .pool = block->pool,
                                            .data = data,
                                            .capacity = own_bytes ? size : block->capacity},
                                  .real = block,
                                  .tracked = track,
                                  .has_own_bytes = own_bytes,
                                  .size = size};
    if (track) {
        trace_capture(&stand_in->made);
        pthread_mutex_lock(&lock);
        list_append(&tracked, &stand_in->in_tracked);
        pthread_mutex_unlock(&lock);
    }
    return &stand_in->block;
}

void watch_note_kept(weir_block *block)
{
    struct stand_in *stand_in = CONTAINER_OF(block, struct stand_in, block);
    if (!stand_in->tracked)
        return;
    struct trace kept;
    trace_capture(&kept);
    pthread_mutex_lock(&lock);
    stand_in->kept = kept;
    pthread_mutex_unlock(&lock);
}

weir_block *watch_end(weir_block *block)
{
    struct stand_in *stand_in = CONTAINER_OF(block, struct stand_in, block);
    weir_block *real = stand_in->real;
    if (stand_in->tracked) {
        pthread_mutex_lock(&lock);
        list_remove(&stand_in->in_tracked);
        pthread_mutex_unlock(&lock);
    }
    if (stand_in->has_own_bytes)
        checking_free_bytes(block->data, stand_in->size);
    free(stand_in);
    return real;
}

/* The blocks that were made and kept in the same places. */
struct place {
    struct trace made, kept;
    size_t blocks, bytes;
};

static bool is_at(const struct stand_in *stand_in, const struct place *place)
{
    return trace_equal(&stand_in->made, &place->made) && trace_equal(&stand_in->kept, &place->kept);
}

size_t weir_report_leaks(void)
{
    struct place places[MAX_REPORTED_PLACES];
    size_t place_count = 0, total = 0, elsewhere = 0;
    pthread_mutex_lock(&lock);
    LIST_FOR_EACH (node, &tracked) {
        const struct stand_in *stand_in = CONTAINER_OF(node, struct stand_in, in_tracked);
        size_t i = 0;
        total++;
        while (i < place_count && !is_at(stand_in, &places[i]))
            i++;
        if (i == COUNT_OF(places)) {
            elsewhere++;
            continue;
        }
        if (i == place_count)
            places[place_count++] = (struct place){.made = stand_in->made, .kept = stand_in->kept};
        places[i].blocks++;
        places[i].bytes += stand_in->size;
    }
    pthread_mutex_unlock(&lock);

    /* With the lock free, since a logger may use buffers. */
    for (const struct place *place = places; place < places + place_count; place++) {
        weir_log(WEIR_LOG_ERROR, "leak: %zu bytes in %zu block%s, made at:", place->bytes, place->blocks,
                 place->blocks == 1 ? "" : "s");
        trace_log(&place->made);
        if (place->kept.depth) {
            weir_log(WEIR_LOG_ERROR, "  and last kept at:");
            trace_log(&place->kept);
        }
    }
    if (elsewhere)
        weir_log(WEIR_LOG_ERROR, "leak: %zu more blocks, from other places", elsewhere);
    return total;
}

/* A destructor runs after the program's atexit handlers, which may still release blocks. */
__attribute__((destructor)) static void report_if_asked(void)
{
    if (atomic_load(&report_at_exit))
        weir_report_leaks();
}
