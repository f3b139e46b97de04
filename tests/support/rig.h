/* rig.h: short ways to build an embedded channel and to say what must come out of it. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "support/test.h"

#include <weir/weir.h>

/** An embedded channel with these stages. Free it with rig_free, or with weir_embedded_free. */
#define rig_new(...) rig_new_with(NULL, __VA_ARGS__)
#define rig_new_with(options, ...)                                                                           \
    rig_of(options, (const weir_stage[]){__VA_ARGS__},                                                       \
           sizeof((weir_stage[]){__VA_ARGS__}) / sizeof(weir_stage))
weir_embedded *rig_of(const weir_channel_options *options, const weir_stage *stages, size_t count);

/** Frees the channel, which must have no read or error left to take. */
void rig_free(weir_embedded *rig);

/** Adding the stage must fail with WEIR_EINVAL, in a message that contains `words`. */
void rig_expect_refusal(weir_stage stage, const char *words);

void rig_feed(weir_embedded *rig, const char *text);
/** Writes from the tail, and returns the result. */
int rig_write(weir_embedded *rig, const char *text);
int rig_write_data(weir_embedded *rig, const void *data, size_t len);

/** The reads that wait must be these, each followed by '|'. */
void rig_expect_reads(weir_embedded *rig, const char *expected);
/** Takes all reads, appends them to `bytes` unless that is NULL, and returns their total length. */
size_t rig_take_reads(weir_embedded *rig, weir_buf *bytes);

/** The output that waits must be this. */
void rig_expect_output(weir_embedded *rig, const char *text);
void rig_expect_output_data(weir_embedded *rig, const void *data, size_t len);
/** Takes all output, and returns its length. */
size_t rig_take_output(weir_embedded *rig);

/** The next error must have this code, and contain `words`. */
void rig_expect_error(weir_embedded *rig, int code, const char *words);

bool rig_is_open(weir_embedded *rig);

/** The first handler with that name, which must exist. */
weir_ctx *rig_ctx(weir_embedded *rig, const char *name);

/** A stage called "pass", with no hooks: a place to pause from. */
weir_stage rig_pass(void);

/** An open file with these bytes, and no name. Release it. */
weir_file *rig_file(const void *data, size_t len);

#endif
