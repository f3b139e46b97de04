/* The handshake that a QUIC transport drives, without that transport. transports: none */
#include "support/test.h"

#include <weir/tls.h>
#include <weir/tls/quic.h>
#include <weir/weir.h>

#define PARAMETERS "the client's parameters"

static int keep_message(void *sent, weir_tls_level level, weir_bytes message)
{
    assert_int_equal(level, WEIR_TLS_LEVEL_INITIAL);
    return weir_buf_append(sent, message.data, message.len);
}

static int refuse_secret(void *arg, weir_tls_level level, bool is_own, const weir_tls_secret *secret)
{
    return WEIR_EPROTO;
}

static int refuse_parameters(void *arg, weir_bytes parameters)
{
    return WEIR_EPROTO;
}

static int give_parameters(void *arg, weir_buf *parameters)
{
    return weir_buf_append_text(parameters, PARAMETERS);
}

static void a_client_begins_with_a_hello_that_has_its_parameters(void **unused)
{
    enum { CLIENT_HELLO = 1 };
    weir_buf sent = {0};
    weir_embedded *embedded;
    weir_tls_quic *handshake;
    assert_int_equal(weir_embedded_new(NULL, &embedded, NULL), 0);
    weir_channel *channel = weir_embedded_channel(embedded);
    weir_tls_quic_options options =
        WEIR_TLS_QUIC(.host = "localhost", .alpn = "h3", .take_secret = refuse_secret,
                      .take_parameters = refuse_parameters, .give_parameters = give_parameters, .arg = &sent,
                      .is_client = true);
    assert_int_equal(weir_tls_quic_add(channel, &options, &handshake, NULL), WEIR_EINVAL);

    options.send = keep_message;
    assert_int_equal(weir_tls_quic_add(channel, &options, &handshake, NULL), 0);
    uint8_t alert;
    assert_int_equal(weir_tls_quic_advance(handshake, WEIR_TLS_LEVEL_INITIAL, (weir_bytes){0}, &alert, NULL),
                     WEIR_PENDING);
    assert_true(sent.bytes.len > 0 && sent.bytes.data[0] == CLIENT_HELLO);
    assert_non_null(memmem(sent.bytes.data, sent.bytes.len, PARAMETERS, strlen(PARAMETERS)));
    weir_buf_release(&sent);
    weir_embedded_free(embedded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_begins_with_a_hello_that_has_its_parameters)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
