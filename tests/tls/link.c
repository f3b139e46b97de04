/* link.c: the two sides of a TLS connection, and the wire between them. */
#include "tls/link.h"

#include <openssl/ssl.h>

struct modes modes;

static int added(weir_ctx *ctx)
{
    struct side *side = weir_ctx_arg(ctx);
    side->ctx = ctx;
    return 0;
}

static int active(weir_ctx *ctx)
{
    struct side *side = weir_ctx_arg(ctx);
    side->actives++;
    return 0;
}

static int record_read(weir_ctx *ctx, weir_msg msg)
{
    struct side *side = weir_ctx_arg(ctx);
    assert_int_equal(side->actives, 1);
    if (side->pause_on_read)
        weir_ctx_pause(ctx);
    return weir_buf_append(&side->received, weir_msg_bytes(msg)->data, weir_msg_bytes(msg)->len);
}

static int record_end(weir_ctx *ctx)
{
    struct side *side = weir_ctx_arg(ctx);
    side->ends++;
    side->received_at_end = side->received.bytes.len;
    return 0;
}

static int record_event(weir_ctx *ctx, weir_msg event)
{
    struct side *side = weir_ctx_arg(ctx);
    const weir_tls_info *info = weir_msg_as(event, &weir_tls_handshake_event);
    if (info) {
        side->info = *info;
        side->handshakes++;
    }
    return 0;
}

static int record_error(weir_ctx *ctx, const weir_error *error)
{
    struct side *side = weir_ctx_arg(ctx);
    if (!side->error.code)
        side->error = *error;
    return 0;
}

static int set_up(weir_channel *channel, void *arg)
{
    const struct side *side = arg;
    int err = side->stage.handler ? weir_pipeline_add(channel, side->stage) : 0;
    if (!err && side->session)
        assert_true(SSL_set_session(weir_tls_ssl(channel), side->session));
    return err;
}

static void start(struct side *side, const weir_channel_options *options)
{
    static const weir_handler recorder =
        WEIR_HANDLER(.added = added, .active = active, .read = record_read, .input_end = record_end,
                     .event = record_event, .error = record_error);
    weir_error error;
    if (weir_embedded_new(
            &WEIR_EMBEDDED(.setup = set_up, .handler = &recorder, .arg = side, .channel = options),
            &side->embedded, &error))
        fail_msg("%s", error.message);
    side->channel = weir_embedded_channel(side->embedded);
}

void side_open(struct side *side, weir_stage stage, const weir_channel_options *options)
{
    *side = (struct side){.stage = stage};
    start(side, options);
}

void side_open_with_session(struct side *side, weir_stage stage, void *session)
{
    *side = (struct side){.stage = stage, .session = session};
    start(side, NULL);
}

void side_free(struct side *side)
{
    weir_embedded_free(side->embedded);
    weir_buf_release(&side->received);
}

void side_write(struct side *side, const void *data, size_t len)
{
    weir_bytes bytes = weir_bytes_of(data, len);
    assert_int_equal(weir_channel_write(side->channel, weir_msg_of_bytes(&bytes)), 0);
}

void side_expect(struct side *side, const char *text)
{
    weir_embedded_advance(side->embedded, 0);
    assert_int_equal(side->received.bytes.len, strlen(text));
    assert_true(weir_bytes_equal_text(&side->received.bytes, text));
    weir_buf_release(&side->received);
}

void side_expect_error(const struct side *side, int code, const char *words)
{
    if (side->error.code != code || !strstr(side->error.message, words))
        fail_msg("wanted error %d with \"%s\", got %d: %s", code, words, side->error.code,
                 side->error.message);
    assert_false(weir_channel_is_open(side->channel));
}

weir_buf side_take_output(struct side *side)
{
    weir_buf output = {0};
    assert_int_equal(weir_embedded_take_output(side->embedded, &output), 0);
    side->sent_bytes += output.bytes.len;
    for (size_t at = 0; at + SSL3_RT_HEADER_LENGTH <= output.bytes.len; side->sent_records++)
        at += SSL3_RT_HEADER_LENGTH + weir_number_load(output.bytes.data + at + 3, WEIR_BE16);
    return output;
}

static bool carry(struct side *from, struct side *to, size_t step_bytes)
{
    weir_buf output = side_take_output(from);
    bool any = output.bytes.len > 0;
    while (output.bytes.len > 0) {
        weir_bytes piece = weir_bytes_take(&output.bytes, step_bytes ? step_bytes : SIZE_MAX);
        weir_embedded_feed(to->embedded, weir_msg_of_bytes(&piece));
    }
    weir_buf_release(&output);
    return any;
}

void link_open(struct link *link, weir_tls_config *server, weir_tls_config *client, const char *host)
{
    link->step_bytes = 0;
    side_open(&link->server, weir_tls_server(server), NULL);
    side_open(&link->client, weir_tls_client(&WEIR_TLS_CLIENT(.config = client, .host = host)), NULL);
}

void link_run(struct link *link)
{
    for (bool moved = true; moved;) {
        moved = carry(&link->client, &link->server, link->step_bytes);
        moved |= carry(&link->server, &link->client, link->step_bytes);
    }
}

bool link_connect(struct link *link, weir_tls_config *server, weir_tls_config *client, const char *host)
{
    link_open(link, server, client, host);
    link_run(link);
    return link->client.handshakes == 1 && link->server.handshakes == 1 && !link->client.error.code &&
           !link->server.error.code;
}

void link_free(struct link *link)
{
    side_free(&link->client);
    side_free(&link->server);
}

weir_tls_config *server_config(weir_tls_options options)
{
    weir_tls_config *config = NULL;
    weir_error error;
    options.struct_size = sizeof options;
    options.compact |= modes.compact_server;
    if (!options.cert_file) {
        options.cert_file = certificate_localhost()->cert;
        options.key_file = certificate_localhost()->key;
    }
    if (weir_tls_server_config_new(&options, &config, &error))
        fail_msg("%s", error.message);
    return config;
}

weir_tls_config *client_config(weir_tls_options options)
{
    options.compact |= modes.compact_client;
    return libssl_client_config(options);
}

weir_tls_config *libssl_client_config(weir_tls_options options)
{
    weir_tls_config *config = NULL;
    weir_error error;
    options.struct_size = sizeof options;
    if (!options.ca_file)
        options.ca_file = certificate_authority()->cert;
    if (weir_tls_client_config_new(&options, &config, &error))
        fail_msg("%s", error.message);
    return config;
}

int run_in_every_mode(const struct CMUnitTest *tests, size_t count, CMFixtureFunction set_up_group,
                      CMFixtureFunction tear_down)
{
    static const char *const names[] = {"libssl", "compact server", "compact client"};
    int failures = 0;
    for (int i = 0; i < 3; i++) {
        modes = (struct modes){.compact_server = i == 1, .compact_client = i == 2};
        print_message("mode: %s\n", names[i]);
        failures += _cmocka_run_group_tests(names[i], tests, count, set_up_group, tear_down);
    }
    return failures;
}

X509 *read_certificate(const struct certificate *files)
{
    BIO *file = BIO_new_file(files->cert, "r");
    X509 *certificate = PEM_read_bio_X509(file, NULL, NULL, NULL);
    BIO_free(file);
    return certificate;
}

EVP_PKEY *read_key(const struct certificate *files)
{
    BIO *file = BIO_new_file(files->key, "r");
    EVP_PKEY *key = PEM_read_bio_PrivateKey(file, NULL, NULL, NULL);
    BIO_free(file);
    return key;
}

static int fill_ticket(SSL *ssl, void *arg)
{
    static const char data[600];
    return SSL_SESSION_set1_ticket_appdata(SSL_get_session(ssl), data, sizeof data);
}

int split_tickets(void *arg, SSL_CTX *context)
{
    SSL_CTX_set_max_send_fragment(context, 512);
    return !SSL_CTX_set_session_ticket_cb(context, fill_ticket, NULL, NULL);
}

int only_tls12(void *arg, struct ssl_ctx_st *context)
{
    return SSL_CTX_set_max_proto_version(context, TLS1_2_VERSION) ? 0 : WEIR_ETLS;
}
