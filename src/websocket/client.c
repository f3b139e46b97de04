/* client.c: asks for a WebSocket, checks the answer (RFC 6455, 4.1), and gives its place to the codec. */
#include "support/http_status.h"
#include "support/openssl.h"
#include "support/util.h"
#include "websocket/handshake.h"
#include "websocket/session.h"

#include <inttypes.h>
#include <openssl/evp.h>
#include <openssl/rand.h>
#include <weir/channel/pipeline.h>
#include <weir/http/codec.h>
#include <weir/http/url.h>

struct client {
    weir_msg request; /* kept */
    struct settings settings;
    uint64_t timeout_ms;
    char proof[PROOF_LEN + 1];
    bool deflate, forget, failed;
};

static int give_up(weir_ctx *ctx, const weir_error *error)
{
    struct client *client = weir_ctx_state(ctx);
    client->failed = true;
    weir_ctx_stop_timer(ctx);
    weir_ctx_fire_error(ctx, error);
    return weir_ctx_close(ctx);
}

static bool was_offered(const struct client *client, const weir_bytes *protocol)
{
    struct field_items offers = {weir_msg_http_request(client->request)->fields, PROTOCOL_FIELD};
    for (weir_bytes offer; field_items_next(&offers, &offer);)
        if (weir_bytes_equal(&offer, protocol))
            return true;
    return false;
}

static const char *fault_of(const struct client *client, weir_http_fields fields, struct session_start *start)
{
    const weir_bytes *upgrade = handshake_find_only(fields, "Upgrade"),
                     *proof = handshake_find_only(fields, PROOF_FIELD);
    if (!upgrade || !weir_http_text_is(upgrade, "websocket") ||
        !weir_http_has_token(fields, "Connection", "upgrade"))
        return "the server did not upgrade to WebSocket";
    if (!proof || !weir_bytes_equal_text(proof, client->proof))
        return PROOF_FIELD " is missing or wrong";
    struct field_items protocols = {fields, PROTOCOL_FIELD};
    weir_bytes second;
    if (!field_items_next(&protocols, &start->protocol))
        start->protocol.len = 0;
    else if (!was_offered(client, &start->protocol) || field_items_next(&protocols, &second))
        return "the server chose a subprotocol that was not offered";
    if (!terms_confirm(fields, client->forget, &start->terms) || (start->terms.agreed && !client->deflate))
        return "the server chose an extension that was not offered";
    return NULL;
}

static int read_answer(weir_ctx *ctx, weir_msg msg)
{
    struct client *client = weir_ctx_state(ctx);
    const weir_http_response *response = weir_msg_http_response(msg);
    if (client->failed || !response || http_is_interim(response->status))
        return 0;
    weir_error error;
    if (response->status != 101) {
        weir_error_set(&error, WEIR_EPROTO, "WebSocket handshake: the server answered %d %s",
                       response->status, weir_http_reason(response->status));
        return give_up(ctx, &error);
    }
    struct session_start start = {.settings = client->settings};
    const char *fault = fault_of(client, response->fields, &start);
    int err = fault ? WEIR_EPROTO : weir_pipeline_replace(ctx, session_stage(&start));
    if (!err)
        return 0;
    weir_error_set(&error, err, "WebSocket handshake: %s", fault ? fault : "add the codec");
    return give_up(ctx, &error);
}

static int active(weir_ctx *ctx)
{
    const struct client *client = weir_ctx_state(ctx);
    weir_ctx_start_timer(ctx, client->timeout_ms);
    int err = weir_ctx_write(ctx, client->request);
    if (!err)
        err = weir_ctx_flush(ctx);
    return err ? err : WEIR_PENDING;
}

static int timer(weir_ctx *ctx)
{
    const struct client *client = weir_ctx_state(ctx);
    weir_error error;
    weir_error_set(&error, WEIR_ETIMEDOUT, "the WebSocket handshake took over %" PRIu64 " ms",
                   client->timeout_ms);
    return give_up(ctx, &error);
}

static int refuse_write(weir_ctx *ctx, weir_msg msg)
{
    uint64_t len;
    if (msg.type == &weir_websocket_type || weir_msg_http_piece(msg, &len))
        return weir_ctx_fail(ctx, -ENOTCONN, "write before the WebSocket handshake has ended");
    return weir_ctx_write(ctx, msg);
}

static int make_request(weir_ctx *ctx, const weir_websocket_options *options, const weir_http_url *url)
{
    struct client *client = weir_ctx_state(ctx);
    uint8_t nonce[KEY_BYTES], key[KEY_LEN + 1];
    openssl_outlast_exit();
    if (RAND_bytes(nonce, sizeof nonce) != 1)
        return weir_ctx_fail(ctx, -EIO, "draw a WebSocket key");
    EVP_EncodeBlock(key, nonce, sizeof nonce);
    int err = handshake_prove(key, client->proof);
    if (err)
        return weir_ctx_fail(ctx, err, "hash a WebSocket key with SHA-1");

    const weir_http_field own[] = {
        weir_http_field_of("Upgrade", "websocket"),
        weir_http_field_of("Connection", "Upgrade"),
        weir_http_field_of(VERSION_FIELD, VERSION),
        weir_http_field_of(KEY_FIELD, (const char *)key),
        weir_http_field_of(PROTOCOL_FIELD, options->protocols),
        weir_http_field_of(EXTENSIONS_FIELD,
                           options->deflate ? terms_offer(options->no_context_takeover) : NULL),
    };
    weir_http_edit all = {0};
    err = handshake_join_fields((weir_http_fields){own, COUNT_OF(own)}, options->fields, &all);
    weir_http_request request =
        WEIR_HTTP_REQUEST(.target = url->target, .authority = url->authority, .fields = all.fields);
    if (!err)
        err = weir_msg_keep(weir_msg_of(&weir_http_whole_request_type, &request), &client->request);
    weir_http_edit_release(&all);
    return err;
}

static void removed(weir_ctx *ctx)
{
    struct client *client = weir_ctx_state(ctx);
    weir_msg_release(&client->request);
}

static int ask_for_url(weir_ctx *ctx, const weir_websocket_options *options)
{
    weir_bytes given = weir_bytes_of_text(options->url ? options->url : "");
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    weir_http_url url;
    weir_error error;
    int err = weir_http_url_resolve(NULL, &given, &text, &url, &error);
    if (err == WEIR_EINVAL)
        weir_ctx_fail(ctx, err, "a WebSocket client needs a URL such as ws://host/path (%s)", error.message);
    else if (!err && url.secure && !weir_pipeline_find(weir_ctx_channel(ctx), "tls"))
        err = weir_ctx_fail(ctx, WEIR_EINVAL, "a wss URL needs weir_tls_client before the WebSocket client");
    else if (!err)
        err = make_request(ctx, options, &url);
    weir_buf_release(&text);
    return err;
}

static int added(weir_ctx *ctx)
{
    struct client *client = weir_ctx_state(ctx);
    weir_websocket_options options;
    int err = handshake_take_options(ctx, weir_ctx_arg(ctx), &options);
    if (err)
        return err;
    *client =
        (struct client){.settings = session_settings(&options, true),
                        .timeout_ms = options.handshake_timeout_ms ? options.handshake_timeout_ms : 30000,
                        .deflate = options.deflate,
                        .forget = options.no_context_takeover};
    err = ask_for_url(ctx, &options);
    if (!err)
        err = weir_pipeline_add_before(ctx, weir_http_client_codec(NULL));
    if (err)
        removed(ctx);
    return err;
}

/* The handlers behind this one never saw HTTP, and expect only the WebSocket's events. */
static int hide_upgrade(weir_ctx *ctx, weir_msg event)
{
    return event.type == &weir_http_upgrade_event ? 0 : weir_ctx_fire_event(ctx, event);
}

weir_stage weir_websocket_client(const weir_websocket_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "websocket-client", .state_size = sizeof(struct client), .added = added,
                     .active = active, .timer = timer, .removed = removed, .read = read_answer,
                     .input_end = weir_ctx_close, .event = hide_upgrade, .write = refuse_write);
    return weir_stage_of(&handler, options);
}
