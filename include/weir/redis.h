/* redis.h: Redis's protocol, RESP2 and RESP3, in both roles, and a client. Link with weir-redis. See
 * docs/redis.md. */
#ifndef WEIR_REDIS_H
#define WEIR_REDIS_H

#include <weir/bootstrap/client.h>

WEIR_BEGIN_DECLS

/** Each is the byte that begins it in RESP3. */
typedef enum weir_redis_kind {
    WEIR_REDIS_NULL = '_',
    WEIR_REDIS_STRING = '$',
    WEIR_REDIS_STATUS = '+',
    WEIR_REDIS_ERROR = '-',
    WEIR_REDIS_INTEGER = ':',
    WEIR_REDIS_BOOLEAN = '#',
    WEIR_REDIS_DOUBLE = ',',
    WEIR_REDIS_BIG_NUMBER = '(',
    WEIR_REDIS_VERBATIM = '=', /**< Its text begins with its format, such as "txt:". */
    WEIR_REDIS_ARRAY = '*',
    WEIR_REDIS_MAP = '%',
    WEIR_REDIS_SET = '~',
    WEIR_REDIS_PUSH = '>'
} weir_redis_kind;

/** How deep values may lie within one another. */
#define WEIR_REDIS_MAX_DEPTH 32

/** A reply, or a command, which is an array of strings. The protocol fixes it, so it never grows. */
typedef struct weir_redis_value {
    weir_redis_kind kind WEIR_ZERO;
    weir_bytes text
        WEIR_ZERO; /**< Of a string, status or error; and of a double or big number, as it is spelt. */
    int64_t integer WEIR_ZERO; /**< Of an integer or a boolean. */
    size_t count
        WEIR_ZERO; /**< The items of an array, map, set or push. A map's keys and values each count. */
    /** To write those. What is read has them in `text` instead, still encoded: see weir_redis_take. */
    const struct weir_redis_value *items WEIR_ZERO;
} weir_redis_value;

/** A weir_redis_value. It can be kept, with all its items. */
extern const weir_msg_type weir_redis_type;

/** The value in a message, or NULL. Ownership: the message's. Thread: any. */
const weir_redis_value *weir_msg_redis(weir_msg msg);

/**
 * Takes the first item from `rest`, which begins as a copy of a value that has items. It allocates nothing.
 *
 * Ownership: the item is borrowed, as that value is.
 * Thread:    any.
 * Returns:   false if none is left.
 */
bool weir_redis_take(weir_redis_value *rest, weir_redis_value *item);

/**
 * weir_ctx_write with a value. In a status, an error or a number, control characters become spaces.
 *
 * Thread:       that of the handler's hooks.
 * Returns also: WEIR_EINVAL, having sent nothing, for an unknown kind, a map of an odd count, or too deep a
 *               value.
 */
int weir_redis_send(weir_ctx *ctx, const weir_redis_value *value);

typedef struct weir_redis_codec_options {
    size_t struct_size;
    /** Of one value that is read. Raise the channel's `max_undecoded_bytes` with it. Default: 32 MiB. */
    size_t max_value_bytes WEIR_ZERO;
} weir_redis_codec_options;
WEIR_ENDS_WITH(weir_redis_codec_options, max_value_bytes);
#define WEIR_REDIS_CODEC(...) WEIR_OPTIONS(weir_redis_codec_options, __VA_ARGS__)

/**
 * Reads commands, also as a person types them, and writes replies. A command has at least one word. Broken
 * input is answered with "-ERR Protocol error", as Redis does, and closes the channel. Thread: any.
 */
weir_stage weir_redis_server_codec(const weir_redis_codec_options *options);

/**
 * Sets the version that a server's codec writes, in answer to HELLO. At first it is 2, in which each of
 * RESP3's kinds is written as Redis writes it there.
 *
 * Thread:  that of the handler's hooks. It travels to the codec as a write does.
 * Returns: 0, WEIR_EINVAL unless it is 2 or 3, WEIR_ECLOSED, or WEIR_ETYPE if no such codec comes before
 *          `ctx`.
 */
int weir_redis_set_version(weir_ctx *ctx, int version);

/**
 * Reads values of either version, without their attributes, and writes commands. Broken input is WEIR_EPROTO,
 * WEIR_ETOOLONG or WEIR_ETRUNCATED. Thread: any.
 */
weir_stage weir_redis_client_codec(const weir_redis_codec_options *options);

/** One connection that carries any number of commands at once, and is made again whenever it is lost. */
typedef struct weir_redis_client weir_redis_client;

/** All is copied, with the exceptions of weir_client_options. */
typedef struct weir_redis_client_options {
    size_t struct_size;
    /**
     * As weir_reconnect takes them. `setup` adds what lies below, such as TLS. `handler` reads what nobody
     * asked for, such as published messages, as values of the kind WEIR_REDIS_PUSH. A refused login reaches
     * `done` as -EACCES.
     */
    const weir_client_options *client WEIR_ZERO;
    const char *user WEIR_ZERO;
    const char *password WEIR_ZERO;
    size_t database WEIR_ZERO;
    size_t version WEIR_ZERO;      /**< 2, for a server without HELLO. Default: 3. */
    size_t max_calls WEIR_ZERO;    /**< That wait for a connection or a reply. Default: 65,536. */
    uint64_t timeout_ms WEIR_ZERO; /**< Of each call, and between the pings of a subscriber. Default: 30 s. */
    const weir_redis_codec_options *codec WEIR_ZERO;
    const weir_backoff_options *backoff WEIR_ZERO;
} weir_redis_client_options;
WEIR_ENDS_WITH(weir_redis_client_options, backoff);
#define WEIR_REDIS_CLIENT(...) WEIR_OPTIONS(weir_redis_client_options, __VA_ARGS__)

/**
 * Ownership: free it with weir_redis_client_free, which closes the connection, fails the calls that are left,
 *            and ignores NULL. The options' `arg` must last until their `done` gets WEIR_ECANCELED.
 *
 * Thread:    any.
 * Returns:   what weir_reconnect does.
 */
int weir_redis_client_new(const weir_redis_client_options *options, weir_redis_client **client,
                          weir_error *error);
void weir_redis_client_free(weir_redis_client *client);

/**
 * Gives either the reply, which may be of the kind WEIR_REDIS_ERROR, or why there is none. Only -ENOTCONN
 * says that the command was never sent. Ownership: both are borrowed. Thread: the client's loop.
 */
typedef void weir_redis_replied(const weir_redis_value *reply, const weir_error *error, void *arg);

typedef struct weir_redis_command {
    size_t struct_size;
    const weir_bytes *words WEIR_ZERO;
    size_t count WEIR_ZERO;
    weir_redis_replied *done WEIR_ZERO; /**< It may be NULL. */
    void *arg WEIR_ZERO;
    uint64_t timeout_ms WEIR_ZERO; /**< Waiting for a connection counts. Default: the client's. */
} weir_redis_command;
WEIR_ENDS_WITH(weir_redis_command, timeout_ms);
#define WEIR_REDIS_COMMAND(...) WEIR_OPTIONS(weir_redis_command, __VA_ARGS__)

/**
 * Sends a command, at most once. `done` runs exactly once, and never inside this call. SUBSCRIBE, PSUBSCRIBE
 * and their opposites take one name at a time, and the client subscribes again on each new connection.
 *
 * Thread:  any. The commands of one thread keep their order.
 * Returns: 0, WEIR_EAGAIN at `max_calls`, WEIR_ECLOSED, WEIR_ENOMEM, or WEIR_EINVAL for a command that would
 *          not get exactly one reply, such as MONITOR, or would change the database or the version. After an
 *          error `done` never runs.
 */
int weir_redis_call(weir_redis_client *client, const weir_redis_command *command);

WEIR_END_DECLS
#endif
