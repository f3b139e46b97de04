/* source.c: the life of a source, which its producer and the chunked writer share across threads. */
#include "handler/source.h"

#include <pthread.h>
#include <stdatomic.h>
#include <weir/base/memory.h>
#include <weir/channel/channel.h>

/* What a waiting source counts for, so that the output limit bounds their number. */
enum { SOURCE_WEIGHT_BYTES = 256 };

struct weir_source {
    atomic_size_t references;
    weir_source_options options;
    pthread_mutex_t lock; /* Guards the rest. */
    weir_channel *channel;
    bool finished, resume_posted;
};

int weir_source_new(const weir_source_options *options, weir_source **source)
{
    weir_source_options copy;
    if (weir_options_copy(&copy, sizeof copy, options) != 0 || !copy.pull)
        return WEIR_EINVAL;
    weir_source *made = weir_malloc(sizeof *made);
    if (!made)
        return WEIR_ENOMEM;
    *made = (weir_source){.references = 1, .options = copy, .lock = PTHREAD_MUTEX_INITIALIZER};
    *source = made;
    return 0;
}

static int pull_file(void *range, weir_buf *chunk, size_t len)
{
    return weir_file_range_read(range, len, chunk);
}

static void close_file(void *range, int status)
{
    (void)status;
    weir_file_release(((weir_file_range *)range)->file);
    weir_free(range);
}

int weir_source_of_file(const weir_file_range *range, weir_source **source)
{
    weir_file_range *rest = weir_malloc(sizeof *rest);
    if (!rest)
        return WEIR_ENOMEM;
    *rest = *range;
    weir_file_retain(rest->file);
    int err = weir_source_new(&WEIR_SOURCE(.pull = pull_file, .done = close_file, .arg = rest), source);
    if (err)
        close_file(rest, err);
    return err;
}

weir_source *weir_source_retain(weir_source *source)
{
    if (source)
        atomic_fetch_add_explicit(&source->references, 1, memory_order_relaxed);
    return source;
}

void weir_source_release(weir_source *source)
{
    if (!source || atomic_fetch_sub_explicit(&source->references, 1, memory_order_acq_rel) != 1)
        return;
    source_finish(source, WEIR_ECANCELED);
    pthread_mutex_destroy(&source->lock);
    weir_free(source);
}

bool source_bind(weir_source *source, weir_channel *channel)
{
    pthread_mutex_lock(&source->lock);
    bool is_new = !source->channel && !source->finished;
    if (is_new)
        source->channel = weir_channel_retain(channel);
    pthread_mutex_unlock(&source->lock);
    return is_new;
}

/* Returns whether it had finished before. */
static bool let_go(weir_source *source, bool finish)
{
    pthread_mutex_lock(&source->lock);
    weir_channel *channel = source->channel;
    bool had_finished = source->finished;
    source->channel = NULL;
    source->finished |= finish;
    pthread_mutex_unlock(&source->lock);
    weir_channel_release(channel);
    return had_finished;
}

void source_unbind(weir_source *source)
{
    let_go(source, false);
}

void source_finish(weir_source *source, int status)
{
    if (!let_go(source, true) && source->options.done)
        source->options.done(source->options.arg, status);
}

int source_pull(weir_source *source, weir_buf *chunk, size_t len)
{
    return source->options.pull(source->options.arg, chunk, len);
}

/* By an event, which finds the writer on whichever thread its hooks run, or finds it gone. */
static void tell_writer(weir_channel *channel, void *arg, int status)
{
    weir_source *source = arg;
    pthread_mutex_lock(&source->lock);
    source->resume_posted = false;
    pthread_mutex_unlock(&source->lock);
    if (status == 0)
        weir_channel_fire_event(channel, weir_msg_of(&source_resumed_event, source));
    weir_source_release(source);
}

int weir_source_resume(weir_source *source)
{
    pthread_mutex_lock(&source->lock);
    int err = source->finished ? WEIR_ECLOSED : 0;
    if (source->channel && !source->resume_posted) {
        err = weir_channel_post(source->channel, tell_writer, source);
        source->resume_posted = !err;
        /* In time, since the task begins by taking the lock. */
        if (!err)
            weir_source_retain(source);
    }
    pthread_mutex_unlock(&source->lock);
    return err;
}

static int keep(const void *value, void **kept)
{
    *kept = (void *)(uintptr_t)value;
    weir_source_retain(*kept);
    return 0;
}

static void release(void *kept)
{
    weir_source_release(kept);
}

static size_t weigh(const void *value)
{
    (void)value;
    return SOURCE_WEIGHT_BYTES;
}

const weir_msg_type weir_source_type =
    WEIR_MSG_TYPE(.name = "source", .keep = keep, .release = release, .size = weigh);
const weir_msg_type source_resumed_event =
    WEIR_MSG_TYPE(.name = "source resumed", .keep = keep, .release = release);
