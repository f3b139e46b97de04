/* future.c: a status that is set once, behind a condition variable. */
#include "loop/state.h"
#include "loop/thread.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <weir/base/memory.h>
#include <weir/loop/future.h>
#include <weir/loop/loop.h>

struct weir_future {
    atomic_size_t references;
    pthread_mutex_t lock;
    pthread_cond_t completed;
    atomic_bool done;
    int status;
    void (*destroy)(void *value);
    alignas(max_align_t) unsigned char value[];
};

int weir_future_new(const weir_future_options *given, weir_future **future)
{
    weir_future_options options;
    int err = weir_options_copy(&options, sizeof options, given);
    if (err)
        return err;
    if (options.value_bytes > SIZE_MAX / 2)
        return WEIR_ENOMEM;
    weir_future *made = weir_calloc(1, sizeof *made + options.value_bytes);
    if (!made)
        return WEIR_ENOMEM;
    atomic_init(&made->references, 1);
    pthread_mutex_init(&made->lock, NULL);
    thread_init_condition(&made->completed);
    made->destroy = options.destroy;
    *future = made;
    return 0;
}

weir_future *weir_future_retain(weir_future *future)
{
    atomic_fetch_add_explicit(&future->references, 1, memory_order_relaxed);
    return future;
}

void weir_future_release(weir_future *future)
{
    if (!future || atomic_fetch_sub_explicit(&future->references, 1, memory_order_acq_rel) != 1)
        return;
    if (future->destroy)
        future->destroy(future->value);
    pthread_cond_destroy(&future->completed);
    pthread_mutex_destroy(&future->lock);
    weir_free(future);
}

void *weir_future_value(weir_future *future)
{
    return future->value;
}

bool weir_future_complete(weir_future *future, int status)
{
    /* The caller may be borrowing the reference of a waiter, who releases it the moment it sees `done`. */
    weir_future_retain(future);
    pthread_mutex_lock(&future->lock);
    bool first = !future->done;
    if (first) {
        future->status = status;
        atomic_store(&future->done, true);
    }
    pthread_mutex_unlock(&future->lock);
    pthread_cond_broadcast(&future->completed);
    weir_future_release(future);
    return first;
}

void weir_future_callback(void *arg, int status)
{
    weir_future_complete(arg, status);
    weir_future_release(arg);
}

bool weir_future_is_done(const weir_future *future)
{
    return atomic_load(&future->done);
}

bool loop_is_starting_up(void)
{
    struct loop_host *host = loop_current ? loop_current->host : NULL;
    return host && host->is_starting_up && host->is_starting_up(host);
}

int weir_future_wait(weir_future *future, uint64_t timeout_ms)
{
    if (timeout_ms > 0 && loop_is_starting_up()) {
        loop_current->host->wait(loop_current->host, &future->done, timeout_ms);
    } else if (!future->done && timeout_ms > 0) {
        if (weir_loop_current())
            return WEIR_ETHREAD;
        struct timespec deadline = thread_deadline(timeout_ms);
        pthread_mutex_lock(&future->lock);
        while (!future->done && thread_wait_until(&future->completed, &future->lock, &deadline))
            continue;
        pthread_mutex_unlock(&future->lock);
    }
    return weir_future_is_done(future) ? future->status : WEIR_ETIMEDOUT;
}
