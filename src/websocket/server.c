/* server.c: judges a request for a WebSocket, and answers it (RFC 6455, 4.2). */
#include "support/util.h"
#include "websocket/handshake.h"
#include "websocket/origin.h"
#include "websocket/session.h"

#include <openssl/evp.h>
#include <weir/channel/channel.h>
#include <weir/channel/pipeline.h>

struct refusal {
    int status;
    const char *text;
};

static bool is_key(const weir_bytes *key)
{
    uint8_t decoded[KEY_LEN];
    return key && key->len == KEY_LEN && weir_bytes_find_byte(key, 0, '=') == KEY_LEN - 2 &&
           key->data[KEY_LEN - 1] == '=' && EVP_DecodeBlock(decoded, key->data, KEY_LEN) == KEY_BYTES + 2;
}

/* RFC 8441: on a stream there is no Connection field, and no key, since no intermediary can be misled. */
static bool is_on_stream(const weir_http_request *request)
{
    return request->version >= 20;
}

static struct refusal judge(const weir_http_request *request, const char *origins)
{
    weir_http_fields fields = request->fields;
    const weir_bytes *version = handshake_find_only(fields, VERSION_FIELD),
                     *origin = weir_http_find(fields, "Origin");
    if (!weir_http_has_token(fields, "Upgrade", "websocket"))
        return (struct refusal){426, "This is for WebSocket clients.\n"};
    if (!weir_bytes_equal_text(&request->method, "GET"))
        return (struct refusal){405, "A WebSocket handshake is a GET.\n"};
    if (!is_on_stream(request) &&
        (request->version != 11 || !weir_http_has_token(fields, "Connection", "upgrade")))
        return (struct refusal){400, "A WebSocket handshake needs HTTP/1.1 and Connection: Upgrade.\n"};
    if (request->content_length || weir_http_find(fields, "Transfer-Encoding"))
        return (struct refusal){400, "A WebSocket handshake has no body.\n"};
    if (!version || !weir_bytes_equal_text(version, VERSION))
        return (struct refusal){version ? 426 : 400, VERSION_FIELD " must be " VERSION ".\n"};
    if (!is_on_stream(request) && !is_key(handshake_find_only(fields, KEY_FIELD)))
        return (struct refusal){400, KEY_FIELD " must be 16 bytes in base64.\n"};
    if (origin && !origin_is_allowed(*origin, request, origins))
        return (struct refusal){403, "Pages of this Origin may not connect.\n"};
    return (struct refusal){0};
}

static int refuse(weir_ctx *ctx, struct refusal refusal)
{
    weir_http_field fields[4] = {weir_http_field_of("Content-Type", "text/plain")};
    size_t count = 1;
    if (refusal.status == 405)
        fields[count++] = weir_http_field_of("Allow", "GET");
    if (refusal.status == 426) {
        fields[count++] = weir_http_field_of("Upgrade", "websocket");
        fields[count++] = weir_http_field_of("Connection", "Upgrade");
        fields[count++] = weir_http_field_of(VERSION_FIELD, VERSION);
    }
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = refusal.status, .fields = {fields, count},
                                                      .body = weir_bytes_of_text(refusal.text)));
}

static weir_bytes choose_protocol(weir_http_fields request, const char *protocols)
{
    weir_bytes list = weir_bytes_of_text(protocols), ours, theirs;
    while (weir_http_list_next(&list, ',', &ours))
        for (struct field_items offers = {request, PROTOCOL_FIELD}; field_items_next(&offers, &theirs);)
            if (weir_bytes_equal(&ours, &theirs))
                return ours;
    return weir_bytes_of(NULL, 0);
}

static int agree(weir_ctx *ctx, const weir_http_request *request, const weir_websocket_options *options,
                 struct session_start *start)
{
    char proof[PROOF_LEN + 1] = "";
    struct terms_text extension = {""};
    int err =
        is_on_stream(request) ? 0 : handshake_prove(weir_http_find(request->fields, KEY_FIELD)->data, proof);
    if (err)
        return weir_ctx_fail(ctx, err, "hash a WebSocket key with SHA-1");
    *start = (struct session_start){.settings = session_settings(options, false),
                                    .protocol = choose_protocol(request->fields, options->protocols)};
    if (options->deflate)
        start->terms = terms_accept(request->fields, options->no_context_takeover, &extension);

    const weir_http_field own[] = {
        weir_http_field_of("Upgrade", "websocket"),
        weir_http_field_of("Connection", "Upgrade"),
        weir_http_field_of(PROOF_FIELD, proof),
        {weir_bytes_of_text(PROTOCOL_FIELD), start->protocol},
        weir_http_field_of(EXTENSIONS_FIELD, extension.text),
    };
    weir_http_edit all = {0};
    err = handshake_join_fields((weir_http_fields){own, COUNT_OF(own)}, options->fields, &all);
    if (!err)
        err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 101, .fields = all.fields));
    weir_http_edit_release(&all);
    return err;
}

int weir_websocket_accept(weir_ctx *ctx, const weir_http_request *request,
                          const weir_websocket_options *given, weir_stage application)
{
    weir_channel *channel = weir_ctx_channel(ctx);
    if (!weir_loop_is_current(weir_channel_loop(channel)))
        return weir_ctx_fail(ctx, WEIR_ETHREAD, "accept a WebSocket");
    weir_websocket_options options;
    int err = handshake_take_options(ctx, given, &options);
    if (err)
        return err;
    struct refusal refusal = judge(request, options.origins);
    /* The page may be the very one that a faulty entry was meant for, so 403 would blame the wrong party. */
    if (!origins_are_sound(options.origins) && refusal.status == 403)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "judge a WebSocket's Origin by `origins` with a faulty entry");
    if (refusal.status)
        return refuse(ctx, refusal);
    struct session_start start;
    err = agree(ctx, request, &options, &start);
    return err ? err : weir_pipeline_add(channel, session_stage(&start), application);
}
