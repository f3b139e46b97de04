/* tools.c: times the recycler against malloc, and slots against pthread_getspecific.
 *
 * Usage: tools recycler|malloc|slot|pthread MILLISECONDS
 * Each is called through a pointer, so that none is inlined. */
#include "timing.h"
#include "yardstick/must.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir/base/recycler.h>

enum { OBJECT_BYTES = 128, HELD = 16 };

static weir_recycler recycler = WEIR_RECYCLER(OBJECT_BYTES, 0);
static weir_slot slot = WEIR_SLOT(NULL);
static pthread_key_t key;

static void run_recycler(size_t count)
{
    void *(*volatile get)(weir_recycler *) = weir_recycler_get;
    void (*volatile put)(weir_recycler *, void *) = weir_recycler_put;
    for (void *held[HELD]; count; count -= HELD) {
        for (size_t i = 0; i < HELD; i++)
            held[i] = get(&recycler);
        for (size_t i = 0; i < HELD; i++)
            put(&recycler, held[i]);
    }
}

static void run_malloc(size_t count)
{
    void *(*volatile get)(size_t) = malloc;
    void (*volatile put)(void *) = free;
    for (void *held[HELD]; count; count -= HELD) {
        for (size_t i = 0; i < HELD; i++)
            held[i] = get(OBJECT_BYTES);
        for (size_t i = 0; i < HELD; i++)
            put(held[i]);
    }
}

static void run_slot(size_t count)
{
    void *(*volatile get)(const weir_slot *) = weir_slot_get;
    while (count--)
        use(get(&slot));
}

static void run_pthread(size_t count)
{
    void *(*volatile get)(pthread_key_t) = pthread_getspecific;
    while (count--)
        use(get(key));
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(size_t count);
    } runs[] = {
        {"recycler", run_recycler}, {"malloc", run_malloc}, {"slot", run_slot}, {"pthread", run_pthread}};
    MUST(weir_slot_set(&slot, &slot) == 0);
    MUST(pthread_key_create(&key, NULL) == 0 && pthread_setspecific(key, &key) == 0);
    for (size_t i = 0; argc == 3 && i < sizeof runs / sizeof runs[0]; i++) {
        if (strcmp(argv[1], runs[i].name) == 0) {
            printf("{\"ns_per_op\": %.2f}\n", ns_per_operation(runs[i].run, strtod(argv[2], NULL)));
            return 0;
        }
    }
    errx(2, "usage: tools recycler|malloc|slot|pthread MILLISECONDS");
}
