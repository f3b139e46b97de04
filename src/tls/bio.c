/* bio.c: joins OpenSSL to the pipeline. It reads the bytes at hand, and its writes never block. */
#include "tls/connection.h"

#include <openssl/err.h>
#include <pthread.h>

static int bio_read(BIO *bio, char *to, size_t size, size_t *count)
{
    struct tls_connection *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (!tls->input || tls->input->len == 0 || tls->reads_left == 0) {
        BIO_set_retry_read(bio);
        *count = 0;
        return 0;
    }
    tls->reads_left--;
    weir_bytes taken = weir_bytes_take(tls->input, size);
    memcpy(to, taken.data, taken.len);
    *count = taken.len;
    return 1;
}

static int bio_write(BIO *bio, const char *from, size_t size, size_t *count)
{
    struct tls_connection *tls = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (tls->candidate)
        tls->candidate->bytes_under_key += (uint32_t)size;
    /* Once weir seals the records, one of libssl's would repeat a nonce, and so must never leave. QUIC
     * has no use for any. */
    if (!tls->compact && !tls->is_quic && weir_buf_append(&tls->sealed, from, size)) {
        ERR_raise(ERR_LIB_SYS, ENOMEM);
        *count = 0;
        return 0;
    }
    *count = size;
    return 1;
}

static long bio_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

static BIO_METHOD *method;

static void make_method(void)
{
    method = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "weir pipeline");
    if (!method)
        return;
    BIO_meth_set_read_ex(method, bio_read);
    BIO_meth_set_write_ex(method, bio_write);
    BIO_meth_set_ctrl(method, bio_control);
}

int tls_bio_new_ssl(struct tls_connection *tls)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_method);
    BIO *bio = method ? BIO_new(method) : NULL;
    tls->ssl = bio ? SSL_new(tls->profile->context) : NULL;
    if (!tls->ssl) {
        BIO_free(bio);
        return WEIR_ENOMEM;
    }
    BIO_set_data(bio, tls);
    BIO_set_init(bio, 1);
    SSL_set_bio(tls->ssl, bio, bio);
    /* Whatever the context says, OpenSSL takes one record at a time, and writes all that it is given. */
    SSL_set_read_ahead(tls->ssl, 0);
    SSL_clear_mode(tls->ssl, SSL_MODE_ENABLE_PARTIAL_WRITE);
    if (tls->profile->role == TLS_SERVER)
        SSL_set_accept_state(tls->ssl);
    else
        SSL_set_connect_state(tls->ssl);
    return 0;
}

void tls_bio_clear_errors(void)
{
    /* Looking is far cheaper than clearing, and the queue is nearly always empty. */
    if (ERR_peek_error())
        ERR_clear_error();
}
