/* seal.c: makes records. Every one passes through seal_record, which alone takes a sequence number. */
#include "support/invariant.h"
#include "support/util.h"
#include "tls/compact/records.h"

#include <openssl/ssl.h>

enum {
    OVERHEAD = RECORD_HEADER_BYTES + 1 + CIPHER_TAG_BYTES,
    /* Up to here, copying the content beside its type costs less than a second call of the cipher. */
    JOINED_MAX = 512,
};

/* RFC 8446, 5.2. It adds no padding. */
static int seal_record(struct record_direction *out, uint8_t type, weir_bytes content, weir_buf *sealed)
{
    uint8_t *record = NULL;
    if (!out->key.suite)
        return WEIR_ECLOSED;
    if (weir_buf_reserve(sealed, content.len + OVERHEAD, &record))
        return WEIR_ENOMEM;
    record[0] = SSL3_RT_APPLICATION_DATA;
    weir_number_store(record + 1, WEIR_BE16, TLS1_2_VERSION);
    weir_number_store(record + 3, WEIR_BE16, content.len + OVERHEAD - RECORD_HEADER_BYTES);
    uint8_t *body = record + RECORD_HEADER_BYTES;
    weir_bytes parts[] = {content, weir_bytes_of(&type, 1)};
    size_t count = COUNT_OF(parts);
    if (content.len <= JOINED_MAX) {
        memcpy(body, content.data, content.len);
        body[content.len] = type;
        parts[0] = weir_bytes_of(body, content.len + 1);
        count = 1;
    }
    /* A nonce is never used twice. The key counts for itself too, and refuses in every build. */
    INVARIANT(out->sequence >= out->key.first_unused && out->sequence <= RECORDS_PER_KEY);
    int err = cipher_seal(&out->key, out->sequence++, weir_bytes_of(record, RECORD_HEADER_BYTES), parts,
                          count, body);
    if (err)
        records_end(out);
    else
        weir_buf_commit(sealed, content.len + OVERHEAD);
    return err;
}

/* RFC 8446, 4.6.3. One update answers any number of requests, and never asks for one in turn. */
static int update_key(struct records *records, weir_buf *sealed)
{
    static const uint8_t message[] = {SSL3_MT_KEY_UPDATE, 0, 0, 1, SSL_KEY_UPDATE_NOT_REQUESTED};
    int err = seal_record(&records->out, SSL3_RT_HANDSHAKE, weir_bytes_of(message, sizeof message), sealed);
    if (err)
        return err;
    records->owes_update = false;
    return records_update_key(&records->out);
}

int records_seal_data(struct records *records, weir_bytes plain, weir_buf *sealed)
{
    size_t count = (plain.len + RECORD_PLAIN_MAX - 1) / RECORD_PLAIN_MAX;
    int err = count > 1 ? weir_buf_ensure(sealed, plain.len + count * OVERHEAD) : 0;
    while (!err && plain.len > 0) {
        if (UNLIKELY(records->owes_update || records->out.sequence >= RECORDS_PER_KEY))
            err = update_key(records, sealed);
        if (!err)
            err = seal_record(&records->out, SSL3_RT_APPLICATION_DATA,
                              weir_bytes_take(&plain, RECORD_PLAIN_MAX), sealed);
    }
    return err;
}

/* RFC 8446, 6. Nothing may follow either close_notify or an error. */
int records_seal_alert(struct records *records, int alert, weir_buf *sealed)
{
    const uint8_t content[] = {alert == SSL_AD_CLOSE_NOTIFY ? SSL3_AL_WARNING : SSL3_AL_FATAL,
                               (uint8_t)alert};
    int err = seal_record(&records->out, SSL3_RT_ALERT, weir_bytes_of(content, sizeof content), sealed);
    records_end(&records->out);
    return err;
}

bool records_follow(struct records *records, weir_bytes sent, weir_pool *pool)
{
    struct record_direction *out = &records->out;
    weir_buf scratch = weir_buf_in(pool);
    uint8_t *plain = NULL;
    bool proven = weir_buf_reserve(&scratch, sent.len, &plain) == 0;
    while (proven && sent.len >= RECORD_HEADER_BYTES) {
        weir_bytes header = weir_bytes_take(&sent, RECORD_HEADER_BYTES);
        weir_bytes body = weir_bytes_take(&sent, weir_number_load(header.data + 3, WEIR_BE16));
        proven = cipher_open(&out->key, out->sequence++, header, body, plain) == 0;
    }
    weir_buf_release(&scratch);
    out->key.first_unused = out->sequence;
    return proven && sent.len == 0;
}
