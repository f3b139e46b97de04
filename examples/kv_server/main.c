/* main.c: a key-value server that speaks Redis's protocol. Try `redis-cli -p 8888`. */
#include "common/example.h"
#include "store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <weir/redis.h>

enum {
    MAX_PIPELINE_BYTES = 32 << 20,
    MAX_QUOTED_BYTES = 128,
    INTEGER_TEXT_BYTES = sizeof "-9223372036854775808"
};

static weir_bytes take_word(weir_redis_value *words)
{
    weir_redis_value word;
    weir_redis_take(words, &word);
    return word.text;
}

static int reply_status(weir_ctx *ctx, const char *text)
{
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_STATUS, .text = weir_bytes_of_text(text)});
}

WEIR_PRINTF(2, 3) static int reply_error(weir_ctx *ctx, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_ERROR, .text = weir_bytes_of_text(text)});
}

static int reply_full(weir_ctx *ctx)
{
    return reply_error(ctx, "OOM the store is full");
}

static int echo(weir_ctx *ctx, weir_redis_value *words)
{
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_STRING, .text = take_word(words)});
}

static int ping(weir_ctx *ctx, weir_redis_value *words)
{
    return words->count ? echo(ctx, words) : reply_status(ctx, "PONG");
}

static int get(weir_ctx *ctx, weir_redis_value *words)
{
    struct place place = store_lock(take_word(words));
    const weir_bytes *value = store_get(&place);
    int err = weir_redis_send(ctx, value ? &(weir_redis_value){WEIR_REDIS_STRING, .text = *value}
                                         : &(weir_redis_value){.kind = WEIR_REDIS_NULL});
    store_unlock(&place);
    return err;
}

static int set(weir_ctx *ctx, weir_redis_value *words)
{
    struct place place = store_lock(take_word(words));
    weir_bytes value = take_word(words);
    int err = store_set(&place, &value);
    store_unlock(&place);
    return err ? reply_full(ctx) : reply_status(ctx, "OK");
}

static int del(weir_ctx *ctx, weir_redis_value *words)
{
    int64_t deleted = 0;
    while (words->count) {
        struct place place = store_lock(take_word(words));
        deleted += store_delete(&place);
        store_unlock(&place);
    }
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_INTEGER, .integer = deleted});
}

static weir_bytes format_integer(char text[static INTEGER_TEXT_BYTES], int64_t number)
{
    return weir_bytes_of(text, (size_t)snprintf(text, INTEGER_TEXT_BYTES, "%" PRId64, number));
}

/* As in Redis, only a number's usual spelling counts: no space, plus sign or leading zero. */
static bool parse_integer(const weir_bytes *value, int64_t *number)
{
    char text[INTEGER_TEXT_BYTES] = "";
    if (value->len >= sizeof text)
        return false;
    weir_bytes_peek(value, 0, value->len, text);
    *number = strtoll(text, NULL, 10);
    weir_bytes usual = format_integer(text, *number);
    return weir_bytes_equal(value, &usual);
}

static int increment(weir_ctx *ctx, const struct place *place)
{
    const weir_bytes *old = store_get(place);
    int64_t number = 0;
    if (old && !parse_integer(old, &number))
        return reply_error(ctx, "ERR value is not an integer or out of range");
    if (number == INT64_MAX)
        return reply_error(ctx, "ERR increment or decrement would overflow");
    char text[INTEGER_TEXT_BYTES];
    weir_bytes value = format_integer(text, ++number);
    if (store_set(place, &value))
        return reply_full(ctx);
    return weir_redis_send(ctx, &(weir_redis_value){WEIR_REDIS_INTEGER, .integer = number});
}

static int incr(weir_ctx *ctx, weir_redis_value *words)
{
    struct place place = store_lock(take_word(words));
    int err = increment(ctx, &place);
    store_unlock(&place);
    return err;
}

static int quit(weir_ctx *ctx, weir_redis_value *words)
{
    (void)words;
    int err = reply_status(ctx, "OK");
    return err ? err : weir_ctx_close(ctx);
}

static const struct verb {
    const char *name;
    size_t least_words, most_words;
    int (*run)(weir_ctx *ctx, weir_redis_value *words);
} verbs[] = {{"get", 1, 1, get},   {"set", 2, 2, set},   {"del", 1, SIZE_MAX, del},  {"incr", 1, 1, incr},
             {"ping", 0, 1, ping}, {"echo", 1, 1, echo}, {"quit", 0, SIZE_MAX, quit}};

static int execute(weir_ctx *ctx, weir_msg msg)
{
    weir_redis_value words = *weir_msg_redis(msg);
    weir_bytes name = take_word(&words);
    for (const struct verb *verb = verbs; verb < verbs + sizeof verbs / sizeof *verbs; verb++) {
        if (name.len != strlen(verb->name) || strncasecmp(verb->name, (const char *)name.data, name.len) != 0)
            continue;
        if (words.count < verb->least_words || words.count > verb->most_words)
            return reply_error(ctx, "ERR wrong number of arguments for '%s' command", verb->name);
        return verb->run(ctx, &words);
    }
    name = weir_bytes_take(&name, MAX_QUOTED_BYTES);
    return reply_error(ctx, "ERR unknown command '%.*s'", (int)name.len, (const char *)name.data);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler commands = WEIR_HANDLER(.name = "commands", .read = execute);
    return weir_pipeline_add(channel, weir_redis_server_codec(NULL), weir_stage_of(&commands, arg));
}

int main(int argc, char **argv)
{
    size_t max_mib = 1024;
    const struct flag flags[] = {{"max-mib", "N", "Refuse to store more than this (1024)", .number = &max_mib,
                                  .least = 1, .most = 1 << 30},
                                 {0}};
    struct example example;
    example_parse(&example, argc, argv, "Serves PING, ECHO, SET, GET, DEL and INCR to Redis clients.", flags);
    store_open(max_mib << 20);
    /* Redis's clients send a whole pipeline before they read, so many replies must be able to queue. */
    int status = example_serve(
        &example,
        &WEIR_SERVER(.setup = setup, .channel = &WEIR_CHANNEL(.high_water_bytes = MAX_PIPELINE_BYTES)));
    store_close();
    return status;
}
