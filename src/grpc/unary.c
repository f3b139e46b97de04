/* unary.c: gathers the one message of a unary call, for a method's `answer` and for a client's `done`. */
#include "grpc/call.h"

#include <weir/channel/fairness.h>

#define NOT_ONE_MESSAGE "a unary call takes exactly one message"

struct unary {
    weir_msg head, message;
};

static void release(weir_ctx *ctx)
{
    struct unary *unary = weir_ctx_state(ctx);
    weir_msg_release(&unary->head);
    weir_msg_release(&unary->message);
}

static int keep_message(weir_ctx *ctx, weir_msg msg)
{
    int err = weir_msg_keep(msg, &((struct unary *)weir_ctx_state(ctx))->message);
    return err ? err : weir_ctx_set_memory(ctx, weir_msg_size(msg));
}

static int gather_request(weir_ctx *ctx, weir_msg msg)
{
    struct unary *unary = weir_ctx_state(ctx);
    const weir_grpc_method *method = weir_ctx_arg(ctx);
    if (weir_msg_grpc_head(msg))
        return weir_msg_keep(msg, &unary->head);
    if (weir_msg_bytes(msg) && !unary->message.type)
        return keep_message(ctx, msg);
    if (!weir_msg_grpc_status(msg) || !unary->message.type)
        return weir_grpc_fail(ctx, WEIR_GRPC_INTERNAL, NOT_ONE_MESSAGE);
    return method->answer(ctx, unary->head.value, unary->message.value, method->arg);
}

const weir_handler unary_handler = WEIR_HANDLER(.name = "grpc-unary", .state_size = sizeof(struct unary),
                                                .removed = release, .read = gather_request);

/* A client's side. The outcome is told from `removed`, as the one place that every ending passes. */

struct caller {
    struct unary unary;
    weir_msg status;
    weir_grpc_done *done;
    void *arg;
    bool has_too_many;
};

static int gather_reply(weir_ctx *ctx, weir_msg msg)
{
    struct caller *caller = weir_ctx_state(ctx);
    if (weir_msg_grpc_status(msg))
        return weir_msg_keep(msg, &caller->status);
    if (!weir_msg_bytes(msg))
        return 0;
    caller->has_too_many = caller->unary.message.type != NULL;
    return caller->has_too_many ? weir_ctx_close(ctx) : keep_message(ctx, msg);
}

static void report(weir_ctx *ctx)
{
    struct caller *caller = weir_ctx_state(ctx);
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    const weir_bytes *reply = weir_msg_bytes(caller->unary.message);
    const weir_grpc_status *heard = weir_msg_grpc_status(caller->status);
    weir_grpc_status status =
        heard ? *heard
              : WEIR_GRPC_STATUS(.code = reason == WEIR_ENOMEM ? WEIR_GRPC_RESOURCE_EXHAUSTED
                                                               : WEIR_GRPC_CANCELLED,
                                 .message =
                                     weir_bytes_of_text(weir_strerror(reason ? reason : WEIR_ECANCELED)));
    if (caller->has_too_many || (!status.code && !reply))
        status = WEIR_GRPC_STATUS(.code = WEIR_GRPC_INTERNAL, .message = weir_bytes_of_text(NOT_ONE_MESSAGE));
    if (caller->done)
        caller->done(&status, status.code ? NULL : reply, caller->arg);
    weir_msg_release(&caller->status);
    release(ctx);
}

int weir_grpc_call(weir_http_client *client, const weir_grpc_call_options *given, const weir_bytes *request,
                   weir_channel **opened, weir_error *error)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "grpc-caller", .state_size = sizeof(struct caller), .removed = report,
                     .read = gather_reply);
    weir_grpc_call_options options;
    if (weir_options_copy(&options, sizeof options, given))
        return weir_error_set(error, WEIR_EINVAL, "a gRPC call's options must be made by WEIR_GRPC_CALL");
    weir_grpc_done *done = options.done;
    options.struct_size = sizeof options;
    options.done = NULL;
    weir_channel *call;
    int err = weir_grpc_open(client, &options, &call, error);
    if (err)
        return err;
    err = weir_pipeline_add(call, weir_stage_of(&handler, NULL));
    weir_ctx *ctx = weir_pipeline_find_handler(call, &handler);
    if (!err)
        err = weir_grpc_reply(ctx, request);
    if (err) {
        weir_channel_abort(call, err);
        weir_channel_release(call);
        return weir_error_set(error, err, "send a gRPC request");
    }
    struct caller *caller = weir_ctx_state(ctx);
    caller->done = done;
    caller->arg = options.arg;
    if (opened)
        *opened = call;
    else
        weir_channel_release(call);
    return 0;
}
