/* handshake.c: the stage that holds a handshake for QUIC, and the rules that RFC 9001 adds to TLS. */
#include "tls/quic/handshake.h"

#include "support/util.h"

#include <weir/base/memory.h>
#include <weir/channel/pipeline.h>

bool tls_quic_fail(weir_tls_quic *quic, int code, int alert, const char *why)
{
    if (!quic->failure) {
        quic->failure = code;
        quic->alert = alert;
        quic->why = why;
    }
    return false;
}

static bool check_hook(weir_tls_quic *quic, int err, const char *what)
{
    return !err || tls_quic_fail(quic, err, SSL_AD_INTERNAL_ERROR, what);
}

bool tls_quic_send(weir_tls_quic *quic, weir_tls_level level, weir_bytes message)
{
    return !quic->failure &&
           check_hook(quic, quic->options.send(quic->options.arg, level, message), "send a message");
}

bool tls_quic_take_parameters(weir_tls_quic *quic, weir_bytes parameters)
{
    quic->has_parameters = true;
    return !quic->failure && check_hook(quic, quic->options.take_parameters(quic->options.arg, parameters),
                                        "the peer's transport parameters");
}

bool tls_quic_make_parameters(weir_tls_quic *quic)
{
    return !quic->failure &&
           (quic->parameters.bytes.len > 0 ||
            check_hook(quic, quic->options.give_parameters(quic->options.arg, &quic->parameters),
                       "write the transport parameters"));
}

/* RFC 9001, 8.1 and 8.2 */
static bool check_extensions(weir_tls_quic *quic)
{
    const unsigned char *protocol;
    unsigned len;
    SSL_get0_alpn_selected(quic->tls.ssl, &protocol, &len);
    if (!quic->has_parameters)
        return tls_quic_fail(quic, WEIR_ETLS, SSL_AD_MISSING_EXTENSION, "no transport parameters");
    return len > 0 ||
           tls_quic_fail(quic, WEIR_ETLS, SSL_AD_NO_APPLICATION_PROTOCOL, "no application protocol");
}

bool tls_quic_take_secret(weir_tls_quic *quic, weir_tls_level level, bool is_own, weir_bytes bytes)
{
    bool has_read_extensions = !quic->options.is_client || level == WEIR_TLS_LEVEL_APPLICATION;
    if (quic->failure || (has_read_extensions && !check_extensions(quic)))
        return false;
    const SSL_CIPHER *cipher = SSL_get_pending_cipher(quic->tls.ssl);
    weir_tls_secret secret = {.suite = cipher ? SSL_CIPHER_get_protocol_id(cipher) : 0};
    const struct cipher_suite *suite = cipher_suite_find(secret.suite);
    if (!suite || suite->secret_bytes != bytes.len)
        return tls_quic_fail(quic, WEIR_ETLS, SSL_AD_HANDSHAKE_FAILURE, "the suite cannot protect packets");
    secret.len = (uint16_t)bytes.len;
    memcpy(secret.bytes, bytes.data, bytes.len);
    if (!is_own)
        quic->reading = level;
    int err = quic->options.take_secret(quic->options.arg, level, is_own, &secret);
    OPENSSL_cleanse(&secret, sizeof secret);
    return check_hook(quic, err, "make the packet keys");
}

/* RFC 9001, 4.2, 4.4 and 8.4, whatever the context says. */
static bool restrict_to_quic(SSL *ssl)
{
    SSL_clear_options(ssl, SSL_OP_ENABLE_MIDDLEBOX_COMPAT);
    SSL_set_post_handshake_auth(ssl, 0);
    return SSL_set_min_proto_version(ssl, TLS1_3_VERSION) && SSL_set_max_early_data(ssl, 0);
}

bool tls_quic_follow_host(SSL *ssl)
{
    weir_tls_quic *quic = tls_quic_of(ssl);
    return !quic || (restrict_to_quic(ssl) && tls_quic_attach_host(quic));
}

weir_bytes tls_quic_own_protocols(const SSL *ssl)
{
    const weir_tls_quic *quic = tls_quic_of(ssl);
    return quic ? weir_bytes_of(quic->alpn, quic->alpn_len) : weir_bytes_of(NULL, 0);
}

int tls_quic_step(weir_tls_quic *quic)
{
    SSL *ssl = quic->tls.ssl;
    bool is_open = quic->tls.phase == TLS_OPEN;
    tls_bio_clear_errors();
    int result = is_open ? SSL_read(ssl, &(char){0}, 1) : SSL_do_handshake(ssl);
    if (result > 0)
        return 0;
    if (SSL_get_error(ssl, result) != SSL_ERROR_WANT_READ)
        return WEIR_ETLS;
    return is_open ? 0 : WEIR_PENDING;
}

static void drop_ssl(weir_tls_quic *quic)
{
    if (quic->tls.ssl)
        tls_takeover_drop_ssl(&quic->tls);
    tls_quic_detach(quic);
    weir_buf_release(&quic->parameters);
}

static int finish(weir_tls_quic *quic)
{
    struct tls_connection *tls = &quic->tls;
    weir_tls_info info;
    struct tls_compact *summary = weir_calloc(1, sizeof *summary);
    if (!summary || tls_info_fill(tls, &info) || !tls_takeover_keep_info(summary, &info)) {
        tls_takeover_free(summary);
        tls_quic_fail(quic, WEIR_ENOMEM, SSL_AD_INTERNAL_ERROR, "keep what was agreed");
        return WEIR_ENOMEM;
    }
    tls_takeover_free(tls->candidate); /* a compact configuration has gathered secrets for records */
    tls->candidate = NULL;
    tls->compact = summary;
    tls->phase = TLS_OPEN;
    if (quic->options.is_client && SSL_CTX_sess_get_new_cb(tls->profile->context))
        tls_handshake_start_timer(quic->ctx);
    else
        drop_ssl(quic);
    return 0;
}

static int refuse_message(weir_tls_quic *quic, const char *why)
{
    tls_quic_fail(quic, WEIR_ETLS, SSL_AD_UNEXPECTED_MESSAGE, why);
    return WEIR_ETLS;
}

/* Only tickets may come after the handshake (RFC 9001, 4.4 and 6). The first makes a session. */
static int take_late_messages(weir_tls_quic *quic, weir_bytes input)
{
    while (input.len > 0) {
        bool in_header = quic->late_header_len < sizeof quic->late_header;
        weir_bytes part =
            weir_bytes_take(&input, in_header ? 1 : MIN(quic->late_bytes_left, RECORD_PLAIN_MAX));
        if (in_header)
            quic->late_header[quic->late_header_len++] = part.data[0];
        if (!quic->options.is_client || quic->late_header[0] != SSL3_MT_NEWSESSION_TICKET)
            return refuse_message(quic, "a message after the handshake");
        if (quic->late_header_len < sizeof quic->late_header)
            continue;
        if (in_header) {
            quic->late_bytes_left = weir_number_load(quic->late_header + 1, WEIR_BE24);
            part = weir_bytes_of(quic->late_header, sizeof quic->late_header);
        } else {
            quic->late_bytes_left -= part.len;
        }
        int err = quic->tls.ssl ? tls_quic_feed(quic, part) : 0;
        if (err)
            return err;
        if (quic->late_bytes_left == 0) {
            quic->late_header_len = 0;
            drop_ssl(quic);
        }
    }
    return 0;
}

static int advance(weir_tls_quic *quic, weir_tls_level level, weir_bytes input)
{
    int result = WEIR_PENDING;
    do {
        if (level != quic->reading)
            return refuse_message(quic, "a message under the wrong keys");
        if (quic->tls.phase == TLS_OPEN)
            return take_late_messages(quic, input);
        result = tls_quic_feed(quic, weir_bytes_take(&input, RECORD_PLAIN_MAX));
        if (result == 0 && !quic->failure)
            result = finish(quic);
    } while (result >= 0 && !quic->failure && input.len > 0);
    return result;
}

int weir_tls_quic_advance(weir_tls_quic *quic, weir_tls_level level, weir_bytes input, uint8_t *alert,
                          weir_error *error)
{
    int result = quic->tls.phase == TLS_FAILED ? WEIR_ETLS : advance(quic, level, input);
    if (result >= 0 && !quic->failure)
        return result;
    const char *reason = tls_text_take_reason();
    int code = quic->failure ? quic->failure : result;
    tls_handshake_describe(&quic->tls, "handshake", code, quic->failure ? quic->why : reason, error);
    quic->tls.phase = TLS_FAILED;
    *alert = (uint8_t)(quic->alert ? quic->alert : SSL_AD_INTERNAL_ERROR);
    return code;
}

/* The stage */

static void removed(weir_ctx *ctx)
{
    weir_tls_quic *quic = weir_ctx_state(ctx);
    tls_stage_removed(ctx);
    tls_quic_detach(quic);
    weir_buf_release(&quic->parameters);
    weir_free(quic->alpn);
}

static int choose_protocols(weir_ctx *ctx, weir_tls_quic *quic, const char *list)
{
    if (list ? list[strspn(list, ", ")] == '\0' : quic->tls.profile->alpn_len == 0)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "QUIC needs `alpn`");
    int err = list && !quic->options.is_client ? tls_text_encode_alpn(list, &quic->alpn, &quic->alpn_len) : 0;
    return err ? weir_ctx_fail(ctx, err, "copy `alpn`") : 0;
}

static int added(weir_ctx *ctx)
{
    weir_tls_quic *quic = weir_ctx_state(ctx);
    weir_tls_quic_options *options = &quic->options;
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (err)
        return err;
    if (!options->send || !options->take_secret || !options->take_parameters || !options->give_parameters)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a handshake for QUIC needs all four hooks");
    quic->ctx = ctx;
    quic->tls.is_quic = true;
    quic->parameters = weir_buf_in(weir_ctx_pool(ctx));
    err = options->is_client
              ? tls_stage_begin_client(ctx, &WEIR_TLS_CLIENT(.config = options->config, .host = options->host,
                                                             .alpn = options->alpn))
              : tls_stage_begin_server(ctx, options->config);
    if (err)
        return err;
    err = choose_protocols(ctx, quic, options->alpn);
    if (!err && !(restrict_to_quic(quic->tls.ssl) && tls_quic_attach(quic)))
        err = weir_ctx_fail(ctx, WEIR_ETLS, "ready OpenSSL for QUIC: %s", tls_text_take_reason());
    if (err)
        removed(ctx);
    options->config = NULL;
    options->host = options->alpn = NULL;
    return err;
}

static int stop_awaiting_ticket(weir_ctx *ctx)
{
    drop_ssl(weir_ctx_state(ctx));
    return 0;
}

const weir_handler tls_quic_handler =
    WEIR_HANDLER(.name = "tls", .state_size = sizeof(weir_tls_quic), .added = added,
                 .timer = stop_awaiting_ticket, .removed = removed);

static int add_stage(weir_channel *channel, void *stage)
{
    return weir_pipeline_add_all(channel, stage, 1);
}

int weir_tls_quic_add(weir_channel *channel, const weir_tls_quic_options *options, weir_tls_quic **handshake,
                      weir_error *error)
{
    weir_stage stage = weir_stage_of(&tls_quic_handler, options);
    int err = weir_pipeline_build(channel, add_stage, NULL, &stage, error);
    if (!err)
        *handshake = weir_pipeline_find_state(channel, &tls_quic_handler);
    return err;
}

uint64_t weir_tls_config_handshake_ms(weir_tls_config *config)
{
    struct tls_profile *profile = tls_config_profile(config);
    uint64_t timeout_ms = profile->handshake_timeout_ms;
    tls_profile_release(profile);
    return timeout_ms;
}

bool weir_tls_config_serves_quic(weir_tls_config *config, bool has_alpn)
{
    struct tls_profile *profile = tls_config_profile(config);
    bool serves = profile->role == TLS_SERVER && (has_alpn || profile->alpn_len > 0);
    tls_profile_release(profile);
    return serves;
}
