/* open.c: cuts input into records, and decrypts each from where it lies.
 * Only a record that is split between reads is copied. Left to the pipeline, all of the next read would be.
 */
#include "support/util.h"
#include "tls/compact/records.h"

#include <openssl/ssl.h>

enum {
    /* Records without data are allowed (RFC 8446, 5.4), but only cost time. libssl takes as many. */
    EMPTY_RUN_MAX = 32,
    /* From here on, the start of a record gets room for all of it at once, so that it never has to move. */
    LARGE_START = 1024,
};

enum record_outcome records_refuse(struct record_batch *batch, int alert, const char *reason)
{
    batch->code = WEIR_ETLS;
    batch->alert = alert;
    batch->reason = reason;
    return RECORD_FAILED;
}

enum record_outcome records_give_up(struct record_batch *batch, int code)
{
    records_refuse(batch, SSL_AD_INTERNAL_ERROR, "cannot decrypt");
    batch->code = code;
    return RECORD_FAILED;
}

static size_t whole_length(const uint8_t *header)
{
    return RECORD_HEADER_BYTES + weir_number_load(header + 3, WEIR_BE16);
}

/* RFC 8446, 5.2. After the handshake, not even an alert or a change_cipher_spec comes unprotected (5). */
static enum record_outcome check_header(const uint8_t *header, struct record_batch *batch)
{
    if (header[1] != SSL3_VERSION_MAJOR)
        return records_refuse(batch, SSL_AD_PROTOCOL_VERSION, "wrong version number");
    if (header[0] == SSL3_RT_CHANGE_CIPHER_SPEC)
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "change_cipher_spec after the handshake");
    if (header[0] != SSL3_RT_APPLICATION_DATA)
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "bad record type");
    if (weir_number_load(header + 1, WEIR_BE16) != TLS1_2_VERSION)
        return records_refuse(batch, SSL_AD_DECODE_ERROR, "wrong version number");
    if (whole_length(header) > RECORD_HEADER_BYTES + RECORD_SEALED_MAX)
        return records_refuse(batch, SSL_AD_RECORD_OVERFLOW, "encrypted length too long");
    return RECORD_GO_ON;
}

/* `content` lies at the end of the batch's plain text, and becomes part of that only if it is data. */
static enum record_outcome take_content(struct records *records, uint8_t type, weir_bytes content,
                                        struct record_batch *batch)
{
    if (content.len > RECORD_PLAIN_MAX)
        return records_refuse(batch, SSL_AD_RECORD_OVERFLOW, "data length too long");
    if (content.len == 0 && type != SSL3_RT_APPLICATION_DATA) /* RFC 8446, 5.4 */
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "bad length");
    records->empty_run = content.len == 0 ? records->empty_run + 1 : 0;
    if (records->empty_run > EMPTY_RUN_MAX)
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "too many empty records");
    if (content.len > 0 && type != SSL3_RT_ALERT)
        records->warning_run = 0;
    if (type == SSL3_RT_HANDSHAKE)
        return records_take_handshake(records, content, batch);
    if (records->partial_message) /* RFC 8446, 5.1 */
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "mixed handshake and non handshake data");
    if (type == SSL3_RT_ALERT)
        return records_take_alert(records, content, batch);
    if (type != SSL3_RT_APPLICATION_DATA)
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "bad record type");
    batch->len += content.len;
    return RECORD_GO_ON;
}

static enum record_outcome open_record(struct records *records, weir_bytes record, struct record_batch *batch)
{
    weir_bytes header = weir_bytes_take(&record, RECORD_HEADER_BYTES);
    uint8_t *inner = batch->plain + batch->len;
    batch->records++;
    if (records->in.sequence == UINT64_MAX) /* RFC 8446, 5.3: it may not wrap */
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "too many records under one key");
    int err = record.len <= CIPHER_TAG_BYTES
                  ? WEIR_EPROTO
                  : cipher_open(&records->in.key, records->in.sequence++, header, record, inner);
    if (err == WEIR_EPROTO)
        return records_refuse(batch, SSL_AD_BAD_RECORD_MAC, "decryption failed or bad record mac");
    if (err)
        return records_give_up(batch, err);
    /* The type is the last byte that is not padding. If all are zero it is 0, which is refused. */
    size_t len = record.len - CIPHER_TAG_BYTES - 1;
    while (len > 0 && inner[len] == 0)
        len--;
    return take_content(records, inner[len], weir_bytes_of(inner, len), batch);
}

/* Moves input to `partial` until that has `wanted` bytes, or the input ends. */
static int gather(weir_buf *partial, weir_bytes *input, size_t wanted)
{
    size_t lacking = wanted - MIN(wanted, partial->bytes.len);
    weir_bytes piece = weir_bytes_take(input, lacking);
    int err = piece.len >= LARGE_START ? weir_buf_ensure(partial, lacking) : 0;
    return err ? err : weir_buf_append(partial, piece.data, piece.len);
}

static enum record_outcome continue_split_record(struct records *records, weir_bytes *input,
                                                 struct record_batch *batch)
{
    weir_buf *partial = &records->partial_record;
    if (gather(partial, input, RECORD_HEADER_BYTES))
        return records_give_up(batch, WEIR_ENOMEM);
    if (partial->bytes.len < RECORD_HEADER_BYTES)
        return RECORD_GO_ON;
    if (check_header(partial->bytes.data, batch) != RECORD_GO_ON)
        return RECORD_FAILED;
    size_t len = whole_length(partial->bytes.data);
    if (gather(partial, input, len))
        return records_give_up(batch, WEIR_ENOMEM);
    if (partial->bytes.len < len)
        return RECORD_GO_ON;
    enum record_outcome outcome = open_record(records, partial->bytes, batch);
    weir_buf_release(partial);
    return outcome;
}

enum record_outcome records_open(struct records *records, weir_bytes *input, struct record_batch *batch)
{
    enum record_outcome outcome = RECORD_GO_ON;
    /* A split record can be completed only as the first of a call, when the batch is sure to have room. */
    while (outcome == RECORD_GO_ON && input->len > 0 && batch->records < batch->most_records) {
        if (records->partial_record.bytes.len > 0 || input->len < RECORD_HEADER_BYTES ||
            input->len < whole_length(input->data)) {
            outcome = continue_split_record(records, input, batch);
        } else if ((outcome = check_header(input->data, batch)) == RECORD_GO_ON) {
            size_t len = whole_length(input->data);
            if (batch->len + len > batch->room + RECORD_HEADER_BYTES + CIPHER_TAG_BYTES)
                break;
            outcome = open_record(records, weir_bytes_take(input, len), batch);
        }
    }
    if (outcome != RECORD_GO_ON)
        records_end(&records->in);
    return outcome;
}
