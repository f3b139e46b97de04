/* main.c: a key-value server that speaks Redis's protocol. Try `redis-cli -p 8888`. */
#include "common/example.h"
#include "resp.h"
#include "store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum { MAX_QUOTED_BYTES = 128, INTEGER_TEXT_BYTES = sizeof "-9223372036854775808" };

static int reply(weir_ctx *ctx, struct resp_reply answer)
{
    return weir_ctx_write(ctx, weir_msg_of(&resp_reply_type, &answer));
}

static int reply_status(weir_ctx *ctx, const char *text)
{
    return reply(ctx, (struct resp_reply){RESP_STATUS, .bytes = weir_bytes_of_text(text)});
}

WEIR_PRINTF(2, 3) static int reply_error(weir_ctx *ctx, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return reply(ctx, (struct resp_reply){RESP_ERROR, .bytes = weir_bytes_of_text(text)});
}

static int reply_full(weir_ctx *ctx)
{
    return reply_error(ctx, "OOM the store is full");
}

static int echo(weir_ctx *ctx, struct resp_command *words)
{
    return reply(ctx, (struct resp_reply){RESP_BULK, .bytes = resp_take_word(words)});
}

static int ping(weir_ctx *ctx, struct resp_command *words)
{
    return words->count ? echo(ctx, words) : reply_status(ctx, "PONG");
}

static int get(weir_ctx *ctx, struct resp_command *words)
{
    struct place place = store_lock(resp_take_word(words));
    const weir_bytes *value = store_get(&place);
    int err = reply(ctx, value ? (struct resp_reply){RESP_BULK, .bytes = *value}
                               : (struct resp_reply){.kind = RESP_NIL});
    store_unlock(&place);
    return err;
}

static int set(weir_ctx *ctx, struct resp_command *words)
{
    struct place place = store_lock(resp_take_word(words));
    weir_bytes value = resp_take_word(words);
    int err = store_set(&place, &value);
    store_unlock(&place);
    return err ? reply_full(ctx) : reply_status(ctx, "OK");
}

static int del(weir_ctx *ctx, struct resp_command *words)
{
    int64_t deleted = 0;
    while (words->count) {
        struct place place = store_lock(resp_take_word(words));
        deleted += store_delete(&place);
        store_unlock(&place);
    }
    return reply(ctx, (struct resp_reply){RESP_INTEGER, .integer = deleted});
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
    return reply(ctx, (struct resp_reply){RESP_INTEGER, .integer = number});
}

static int incr(weir_ctx *ctx, struct resp_command *words)
{
    struct place place = store_lock(resp_take_word(words));
    int err = increment(ctx, &place);
    store_unlock(&place);
    return err;
}

static int quit(weir_ctx *ctx, struct resp_command *words)
{
    (void)words;
    int err = reply_status(ctx, "OK");
    return err ? err : weir_ctx_close(ctx);
}

static const struct verb {
    const char *name;
    size_t least_words, most_words;
    int (*run)(weir_ctx *ctx, struct resp_command *words);
} verbs[] = {{"get", 1, 1, get},   {"set", 2, 2, set},   {"del", 1, SIZE_MAX, del},  {"incr", 1, 1, incr},
             {"ping", 0, 1, ping}, {"echo", 1, 1, echo}, {"quit", 0, SIZE_MAX, quit}};

static int execute(weir_ctx *ctx, weir_msg msg)
{
    struct resp_command words = *(const struct resp_command *)weir_msg_as(msg, &resp_command_type);
    weir_bytes name = resp_take_word(&words);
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

static int explain_and_close(weir_ctx *ctx, const weir_error *error)
{
    if (error->code != WEIR_EPROTO && error->code != WEIR_ETOOLONG)
        return weir_ctx_fire_error(ctx, error);
    reply_error(ctx, "ERR Protocol error: %s", error->message);
    return weir_ctx_close(ctx);
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler commands =
        WEIR_HANDLER(.name = "commands", .read = execute, .error = explain_and_close);
    return weir_pipeline_add(channel, weir_stage_of(&resp_codec, NULL), weir_stage_of(&commands, arg));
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
        &WEIR_SERVER(.setup = setup, .channel = &WEIR_CHANNEL(.high_water_bytes = RESP_MAX_COMMAND_BYTES)));
    store_close();
    return status;
}
