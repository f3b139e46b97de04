/* stage.c: the three TLS stages, which differ only in how they begin, and STARTTLS. */
#include "tls/connection.h"

#include <arpa/inet.h>
#include <openssl/x509v3.h>
#include <weir/base/memory.h>
#include <weir/channel/pipeline.h>

void tls_stage_removed(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    tls_output_discard(ctx);
    weir_buf_release(&tls->sealed);
    SSL_free(tls->ssl);
    tls_takeover_free(tls->candidate);
    tls_takeover_free(tls->compact);
    weir_free(tls->host);
    tls_profile_release(tls->profile);
}

static int take_config(weir_ctx *ctx, weir_tls_config *config, enum tls_role role, enum tls_phase phase)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    const char *side = role == TLS_SERVER ? "server" : "client";
    if (!config || tls_config_role(config) != role)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a TLS %s needs what weir_tls_%s_config_new makes", side,
                             side);
    tls->profile = tls_config_profile(config);
    tls->phase = phase;
    tls->executor = tls->profile->executor;
    tls->sealed = weir_buf_in(weir_ctx_pool(ctx));
    tls->unsealed = weir_buf_in(weir_ctx_pool(ctx));
    if (phase == TLS_HANDSHAKING && tls_bio_new_ssl(tls)) {
        tls_profile_release(tls->profile);
        return weir_ctx_fail(ctx, WEIR_ENOMEM, "start TLS");
    }
    return 0;
}

int tls_stage_begin_server(weir_ctx *ctx, weir_tls_config *config)
{
    return take_config(ctx, config, TLS_SERVER, TLS_HANDSHAKING);
}

static int server_added(weir_ctx *ctx)
{
    return tls_stage_begin_server(ctx, weir_ctx_arg(ctx));
}

static int detector_added(weir_ctx *ctx)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    weir_tls_detector_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    tls->wait_ms = options.silence_ms ? options.silence_ms : TLS_DEFAULT_WAIT_MS;
    return take_config(ctx, options.config, TLS_SERVER, TLS_DETECTING);
}

static int aim_at_host(weir_ctx *ctx, const char *host)
{
    struct tls_connection *tls = weir_ctx_state(ctx);
    if (!host && SSL_get_verify_mode(tls->ssl) == SSL_VERIFY_NONE)
        return 0;
    if (!host)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a TLS client needs the host to verify");

    char name[TLS_NAME_MAX + 1];
    struct in6_addr address;
    size_t len = strlen(host);
    size_t brackets = len > 2 && host[0] == '[' && host[len - 1] == ']';
    bool valid = tls_text_copy_host(host + brackets, len - 2 * brackets, name);
    bool numeric =
        valid && (inet_pton(AF_INET, name, &address) == 1 || inet_pton(AF_INET6, name, &address) == 1);
    if (!valid || (!numeric && strpbrk(name, ":/")))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "TLS host \"%s\" is not a bare name or IP address", host);

    tls->host = weir_strdup(name);
    tls->host_is_sni = !numeric; /* RFC 6066, 3 */
    SSL_set_hostflags(tls->ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    bool set = numeric ? X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(tls->ssl), name)
                       : SSL_set1_host(tls->ssl, name) && SSL_set_tlsext_host_name(tls->ssl, name);
    if (!set || !tls->host)
        return weir_ctx_fail(ctx, WEIR_ENOMEM, "start TLS");
    SSL_SESSION *session = tls->profile->sessions ? tls_sessions_take(tls->profile->sessions, name) : NULL;
    if (session)
        SSL_set_session(tls->ssl, session);
    SSL_SESSION_free(session);
    return 0;
}

static int offer_protocols(weir_ctx *ctx, const char *list)
{
    const struct tls_connection *tls = weir_ctx_state(ctx);
    uint8_t *wire;
    size_t len;
    int err = tls_text_encode_alpn(list, &wire, &len);
    if (!err && SSL_set_alpn_protos(tls->ssl, wire, (unsigned)len) != 0)
        err = WEIR_ENOMEM;
    weir_free(wire);
    if (err == WEIR_EINVAL)
        return weir_ctx_fail(ctx, err, "a TLS client's alpn, or a name in it, is too long");
    return err ? weir_ctx_fail(ctx, err, "start TLS") : 0;
}

int tls_stage_begin_client(weir_ctx *ctx, const weir_tls_client_options *options)
{
    weir_tls_config *config = options->config;
    int err = config ? 0 : tls_config_default_client(&config, NULL);
    if (err)
        return weir_ctx_fail(ctx, err, "load the system's certificate store");
    err = take_config(ctx, config, TLS_CLIENT, TLS_HANDSHAKING);
    if (err)
        return err;
    err = aim_at_host(ctx, options->host);
    if (!err && options->alpn)
        err = offer_protocols(ctx, options->alpn);
    if (err)
        tls_stage_removed(ctx);
    return err;
}

static int client_added(weir_ctx *ctx)
{
    weir_tls_client_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    return err ? err : tls_stage_begin_client(ctx, &options);
}

#define TLS_HANDLER(added_)                                                                                  \
    WEIR_HANDLER(.name = "tls", .state_size = sizeof(struct tls_connection), .added = (added_),              \
                 .active = tls_input_begin, .timer = tls_input_timer, .resume = tls_input_resume,            \
                 .removed = tls_stage_removed, .decode = tls_input_decode,                                   \
                 .decode_last = tls_input_decode_last, .input_end = tls_input_end,                           \
                 .write = tls_output_write, .flush = tls_output_flush, .shutdown = tls_output_shutdown,      \
                 .close = tls_output_close)

static const weir_handler server_handler = TLS_HANDLER(server_added);
static const weir_handler client_handler = TLS_HANDLER(client_added);
static const weir_handler detector_handler = TLS_HANDLER(detector_added);

weir_stage weir_tls_server(weir_tls_config *config)
{
    return weir_stage_of(&server_handler, config);
}

weir_stage weir_tls_client(const weir_tls_client_options *options)
{
    return weir_stage_of(&client_handler, options);
}

weir_stage weir_tls_detector(const weir_tls_detector_options *options)
{
    return weir_stage_of(&detector_handler, options);
}

struct tls_connection *tls_stage_find(weir_channel *channel)
{
    struct tls_connection *tls = weir_pipeline_find_state(channel, &server_handler);
    if (!tls)
        tls = weir_pipeline_find_state(channel, &client_handler);
    if (!tls)
        tls = weir_pipeline_find_state(channel, &detector_handler);
    if (!tls)
        tls = weir_pipeline_find_state(channel, &tls_quic_handler);
    return tls && (tls->ssl || tls->compact) ? tls : NULL;
}

int weir_tls_start(weir_channel *channel, weir_stage stage)
{
    if (stage.handler != &server_handler && stage.handler != &client_handler)
        return WEIR_EINVAL;
    if (tls_stage_find(channel))
        return WEIR_EEXIST;
    if (weir_pipeline_undecoded_bytes(channel) > 0) {
        weir_channel_abort(channel, WEIR_EPROTO);
        return WEIR_EPROTO;
    }
    /* Plain text that a handler still gathers, such as the reply to the command, must leave as it is. */
    int err = weir_channel_flush(channel);
    return err ? err : weir_pipeline_add_first(channel, stage);
}
