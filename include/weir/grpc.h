/* grpc.h: gRPC on raw bytes, as server and client. Link with weir-grpc. See docs/grpc.md.
 *
 * A call is a channel. In each direction it carries a head, any number of messages, and a status. A message
 * is one weir_bytes, or to write, a weir_composite. A client's status only says that it has sent all. Pauses
 * and writability reach the peer, as on any channel. */
#ifndef WEIR_GRPC_H
#define WEIR_GRPC_H

#include <weir/http2.h>

WEIR_BEGIN_DECLS

typedef enum weir_grpc_code {
    WEIR_GRPC_OK,
    WEIR_GRPC_CANCELLED,
    WEIR_GRPC_UNKNOWN,
    WEIR_GRPC_INVALID_ARGUMENT,
    WEIR_GRPC_DEADLINE_EXCEEDED,
    WEIR_GRPC_NOT_FOUND,
    WEIR_GRPC_ALREADY_EXISTS,
    WEIR_GRPC_PERMISSION_DENIED,
    WEIR_GRPC_RESOURCE_EXHAUSTED,
    WEIR_GRPC_FAILED_PRECONDITION,
    WEIR_GRPC_ABORTED,
    WEIR_GRPC_OUT_OF_RANGE,
    WEIR_GRPC_UNIMPLEMENTED,
    WEIR_GRPC_INTERNAL,
    WEIR_GRPC_UNAVAILABLE,
    WEIR_GRPC_DATA_LOSS,
    WEIR_GRPC_UNAUTHENTICATED
} weir_grpc_code;

/** Metadata that is read has every field that came. Of what is written, gRPC's own fields are left out. */
typedef struct weir_grpc_head {
    size_t struct_size;
    weir_bytes method WEIR_ZERO; /**< As a server reads it: "/package.Service/Method". */
    weir_http_fields metadata WEIR_ZERO;
    uint64_t timeout_ms
        WEIR_ZERO; /**< As a server reads it: the time that the call has, or 0 for no limit. */
    /** Its sender may compress messages. A server that writes it does so, if the client takes gzip. */
    bool gzip WEIR_ZERO;
    bool reserved[7] WEIR_ZERO;
} weir_grpc_head;
WEIR_ENDS_WITH(weir_grpc_head, reserved);
#define WEIR_GRPC_HEAD(...) WEIR_OPTIONS(weir_grpc_head, __VA_ARGS__)

typedef struct weir_grpc_status {
    size_t struct_size;
    weir_bytes message WEIR_ZERO; /**< UTF-8, with no terminator. What is written is cut at 2 KiB. */
    weir_http_fields metadata WEIR_ZERO;
    weir_grpc_code code WEIR_ZERO;
    bool reserved[4] WEIR_ZERO;
} weir_grpc_status;
WEIR_ENDS_WITH(weir_grpc_status, reserved);
#define WEIR_GRPC_STATUS(...) WEIR_OPTIONS(weir_grpc_status, __VA_ARGS__)

/** Both can be kept. Their structs may grow, so never copy one that you have read by assignment. */
extern const weir_msg_type weir_grpc_head_type, weir_grpc_status_type;

/** The head or the status in a message, or NULL. Ownership: the message's. Thread: any. */
const weir_grpc_head *weir_msg_grpc_head(weir_msg msg);
const weir_grpc_status *weir_msg_grpc_status(weir_msg msg);

/* These are weir_ctx_write. They return also WEIR_EINVAL for bad metadata or a head out of turn, and
 * WEIR_ECLOSED after the status. Thread: that of the handler's hooks. */

/** Writes a server's head. Without this, the first message sends an empty one. */
int weir_grpc_begin(weir_ctx *ctx, const weir_grpc_head *head);

/** Writes the status, which is OK if it is NULL. A server's ends the call. */
int weir_grpc_end(weir_ctx *ctx, const weir_grpc_status *status);

/** Write one message and OK; or a status with this code and text, which may be NULL. */
int weir_grpc_reply(weir_ctx *ctx, const weir_bytes *message);
int weir_grpc_fail(weir_ctx *ctx, weir_grpc_code code, const char *text);

/** In a call with `gzip`, says whether to compress the messages that follow. Size can give a secret away. */
int weir_grpc_set_compression(weir_ctx *ctx, bool compresses);

/** Whether the message that was read last came compressed. Thread: the call's loop. */
bool weir_grpc_was_compressed(weir_channel *call);

/**
 * Append to `to` the text of a field whose name ends in "-bin", made from `value`; or the value in such a
 * `text`.
 *
 * Thread:  any.
 * Returns: 0, WEIR_EINVAL if `text` is not base64, or the buffer's error.
 */
int weir_grpc_encode_binary(const weir_bytes *value, weir_buf *to);
int weir_grpc_decode_binary(const weir_bytes *text, weir_buf *to);

/* Servers */

/**
 * Answers a unary call, by weir_grpc_reply or weir_grpc_fail.
 *
 * Ownership: all is borrowed, but `ctx` lasts as long as the call. To answer later, use weir_ctx_offload or
 *            weir_ctx_tie; or retain the channel, and write to that.
 */
typedef int weir_grpc_answer(weir_ctx *ctx, const weir_grpc_head *head, const weir_bytes *request, void *arg);

/** A method has either an `answer` or a `handler`. */
typedef struct weir_grpc_method {
    size_t struct_size;
    const char *path WEIR_ZERO; /**< "/package.Service/Method". Default: any. */
    weir_grpc_answer *answer WEIR_ZERO;
    /** For any kind of call. If it is cancelled, or its deadline passes, the channel closes. */
    const weir_handler *handler WEIR_ZERO;
    void *arg WEIR_ZERO;
    weir_executor *executor WEIR_ZERO; /**< Runs the answer or the handler, which may then block. */
} weir_grpc_method;
WEIR_ENDS_WITH(weir_grpc_method, executor);
#define WEIR_GRPC_METHOD(...) WEIR_TABLE(weir_grpc_method, __VA_ARGS__)

/** The answers of the service grpc.health.v1.Health. At first it knows only "", the whole server, as serving.
 */
typedef struct weir_grpc_health weir_grpc_health;

/** Ownership: free it once no call can use it. NULL is ignored. Thread: any. Returns 0, or WEIR_ENOMEM. */
int weir_grpc_health_new(weir_grpc_health **health);
void weir_grpc_health_free(weir_grpc_health *health);

/** Sets how a service is, and tells those who watch it. Thread: any. Returns 0, or WEIR_ENOMEM. */
int weir_grpc_health_set(weir_grpc_health *health, const char *service, bool is_serving);

typedef struct weir_grpc_server_options {
    size_t struct_size;
    const weir_grpc_method *methods WEIR_ZERO; /**< Not copied: they must outlive the channel. */
    size_t count WEIR_ZERO;
    weir_grpc_health *health WEIR_ZERO; /**< Adds the methods Check and Watch. */
    size_t max_message_bytes WEIR_ZERO; /**< Of what is read, once inflated. Default: 4 MiB. */
    /** Of a client that has yet to end its stream of messages to a `handler`. Default: 1 hour. */
    uint64_t silence_timeout_ms WEIR_ZERO;
} weir_grpc_server_options;
WEIR_ENDS_WITH(weir_grpc_server_options, silence_timeout_ms);
#define WEIR_GRPC_SERVER(...) WEIR_OPTIONS(weir_grpc_server_options, __VA_ARGS__)

/**
 * The stage for each stream of weir_http2_server. It adds the first method that matches after itself, or
 * answers UNIMPLEMENTED. A call that closes without a status is given one, by its close reason. Thread: any.
 */
weir_stage weir_grpc_server(const weir_grpc_server_options *options);

/* Clients */

/** Ownership: both are borrowed. `reply` is NULL unless the code is WEIR_GRPC_OK. Thread: the client's loop.
 */
typedef void weir_grpc_done(const weir_grpc_status *status, const weir_bytes *reply, void *arg);

/** All is copied, except what `handler` and `arg` point to. */
typedef struct weir_grpc_call_options {
    size_t struct_size;
    const char *url
        WEIR_ZERO; /**< "https://host:port/package.Service/Method", or "http://" for clear text. */
    weir_http_fields metadata WEIR_ZERO;
    weir_setup *setup WEIR_ZERO;           /**< Builds the call's pipeline. */
    const weir_handler *handler WEIR_ZERO; /**< Added with `arg`, after whatever `setup` adds. */
    weir_grpc_done *done WEIR_ZERO;        /**< For weir_grpc_call alone. */
    void *arg WEIR_ZERO;
    weir_ctx *owner WEIR_ZERO;             /**< A handler whose going aborts the call. See weir_ctx_tie. */
    const char *address WEIR_ZERO;         /**< Where to connect in place of the URL's host and port. */
    uint64_t timeout_ms WEIR_ZERO;         /**< The deadline, which the server is told. Default: none. */
    size_t max_message_bytes WEIR_ZERO;    /**< Of what is read, once inflated. Default: 4 MiB. */
    uint64_t silence_timeout_ms WEIR_ZERO; /**< Default: 1 hour. */
    bool gzip WEIR_ZERO;                   /**< Compresses the messages that are written. */
    bool reserved[7] WEIR_ZERO;
} weir_grpc_call_options;
WEIR_ENDS_WITH(weir_grpc_call_options, reserved);
#define WEIR_GRPC_CALL(...) WEIR_OPTIONS(weir_grpc_call_options, __VA_ARGS__)

/**
 * Opens a call of any kind, on a client whose `multiplexer` is weir_http2_multiplexer, and sends its head.
 * Its handlers always read one status, which also tells of any failure, unless the channel is closed or
 * aborted first. That cancels the call.
 *
 * Ownership: unless `call` is NULL, release `*call`.
 * Thread:    the client's loop.
 * Returns:   0, WEIR_EINVAL for bad metadata or a `done`, or what weir_http_open does.
 */
int weir_grpc_open(weir_http_client *client, const weir_grpc_call_options *options, weir_channel **call,
                   weir_error *error);

/**
 * As weir_grpc_open, for a unary call. `done` runs exactly once: never inside this call, and never after it
 * has failed. It follows `setup` and `handler`. Each of the three may be NULL.
 */
int weir_grpc_call(weir_http_client *client, const weir_grpc_call_options *options, const weir_bytes *request,
                   weir_channel **call, weir_error *error);

WEIR_END_DECLS
#endif
