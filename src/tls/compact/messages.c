/* messages.c: the alerts and handshake messages that may follow a handshake (RFC 8446, 4.6 and 6). */
#include "support/util.h"
#include "tls/compact/records.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <weir/base/memory.h>
#include <weir/buffer/reader.h>

enum {
    MESSAGE_HEADER_BYTES = 4,
    /* With every field of a NewSessionTicket at its longest. */
    TICKET_MAX = 4 + 4 + (1 + 255) + (2 + 65535) + (2 + 65535),
    WARNING_RUN_MAX = 4, /* as in libssl */
};

enum record_outcome records_take_alert(struct records *records, weir_bytes content,
                                       struct record_batch *batch)
{
    if (content.len != 2) /* RFC 8446, 5.1: exactly one to a record */
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "invalid alert");
    uint8_t level = content.data[0], alert = content.data[1];
    if ((level == SSL3_AL_WARNING || alert == SSL_AD_USER_CANCELLED) &&
        ++records->warning_run > WARNING_RUN_MAX)
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "too many warn alerts");
    /* All but these two are errors, whatever their level. user_canceled only announces a close_notify. */
    if (alert == SSL_AD_USER_CANCELLED)
        return RECORD_GO_ON;
    if (alert == SSL_AD_CLOSE_NOTIFY)
        return RECORD_PEER_CLOSED;
    const char *name = ERR_reason_error_string(ERR_PACK(ERR_LIB_SSL, 0, SSL_AD_REASON_OFFSET + alert));
    return records_refuse(batch, RECORD_NO_ALERT, name ? name : "an unknown alert");
}

static enum record_outcome take_key_update(struct records *records, weir_bytes body, bool ends_record,
                                           struct record_batch *batch)
{
    if (!ends_record) /* RFC 8446, 5.1: what follows would be under the old key */
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "not on record boundary");
    if (body.len != 1)
        return records_refuse(batch, SSL_AD_DECODE_ERROR, "bad key update");
    if (body.data[0] != SSL_KEY_UPDATE_NOT_REQUESTED && body.data[0] != SSL_KEY_UPDATE_REQUESTED)
        return records_refuse(batch, SSL_AD_ILLEGAL_PARAMETER, "bad key update");
    uint32_t second = (uint32_t)(batch->now_ms / 1000);
    records->updates = second == records->update_second ? records->updates + 1 : 1;
    records->update_second = second;
    if (records->updates > KEY_UPDATES_PER_SECOND)
        return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "too many key updates");
    records->owes_update |= body.data[0] == SSL_KEY_UPDATE_REQUESTED;
    batch->key_updates++;
    int err = records_update_key(&records->in);
    return err ? records_give_up(batch, err) : RECORD_GO_ON;
}

/* Takes bytes that have their length before them. Returns false if `from` ends too soon. */
static bool take_vector(weir_bytes *from, weir_layout layout, weir_bytes *vector)
{
    uint64_t len;
    if (weir_bytes_read_uint(from, layout, &len) || len > from->len)
        return false;
    *vector = weir_bytes_take(from, len);
    return true;
}

/* RFC 8446, 4.2: one that is known must belong in its message, and early_data alone belongs in a ticket. */
static enum record_outcome check_ticket_extensions(weir_bytes extensions, struct record_batch *batch)
{
    for (bool has_early_data = false; extensions.len > 0;) {
        uint64_t type;
        weir_bytes value;
        if (weir_bytes_read_uint(&extensions, WEIR_BE16, &type) ||
            !take_vector(&extensions, WEIR_BE16, &value))
            return records_refuse(batch, SSL_AD_DECODE_ERROR, "bad extension");
        bool known = SSL_extension_supported((unsigned)type) || type == TLSEXT_TYPE_max_fragment_length ||
                     type == TLSEXT_TYPE_signature_algorithms_cert;
        if (known && (type != TLSEXT_TYPE_early_data || has_early_data))
            return records_refuse(batch, SSL_AD_ILLEGAL_PARAMETER, "bad extension");
        if (known && value.len != sizeof(uint32_t))
            return records_refuse(batch, SSL_AD_DECODE_ERROR, "invalid max early data");
        has_early_data |= known;
    }
    return RECORD_GO_ON;
}

/* RFC 8446, 4.6.1. It is only checked: a client that resumes has libssl read it too. */
static enum record_outcome take_ticket(struct records *records, weir_bytes body, struct record_batch *batch)
{
    enum { LIFETIME_AND_AGE_BYTES = 8 };
    weir_bytes nonce, ticket, extensions;
    weir_bytes_skip(&body, MIN(body.len, LIFETIME_AND_AGE_BYTES));
    if (!take_vector(&body, WEIR_BYTE, &nonce) || !take_vector(&body, WEIR_BE16, &ticket) ||
        ticket.len == 0 || !take_vector(&body, WEIR_BE16, &extensions) || body.len > 0)
        return records_refuse(batch, SSL_AD_DECODE_ERROR, "length mismatch");
    records->has_ticket = true;
    return check_ticket_extensions(extensions, batch);
}

/* Consumes the whole messages at the front. One that cannot be taken is refused as soon as its header is in.
 */
static enum record_outcome take_messages(struct records *records, weir_bytes *messages,
                                         struct record_batch *batch)
{
    enum record_outcome outcome = RECORD_GO_ON;
    while (outcome == RECORD_GO_ON && messages->len >= MESSAGE_HEADER_BYTES) {
        uint8_t type = messages->data[0];
        size_t len = weir_number_load(messages->data + 1, WEIR_BE24);
        /* A CertificateRequest is among the unexpected, since post_handshake_auth is never offered (4.6.2).
         */
        if (type != SSL3_MT_KEY_UPDATE && !(type == SSL3_MT_NEWSESSION_TICKET && records->is_client))
            return records_refuse(batch, SSL_AD_UNEXPECTED_MESSAGE, "unexpected message");
        if (len > (type == SSL3_MT_KEY_UPDATE ? 1 : TICKET_MAX))
            return records_refuse(batch, SSL_AD_ILLEGAL_PARAMETER, "excessive message size");
        if (messages->len < MESSAGE_HEADER_BYTES + len)
            break;
        weir_bytes_skip(messages, MESSAGE_HEADER_BYTES);
        weir_bytes body = weir_bytes_take(messages, len);
        outcome = type == SSL3_MT_KEY_UPDATE ? take_key_update(records, body, messages->len == 0, batch)
                                             : take_ticket(records, body, batch);
    }
    return outcome;
}

enum record_outcome records_take_handshake(struct records *records, weir_bytes content,
                                           struct record_batch *batch)
{
    if (!records->partial_message) {
        if (!(records->partial_message = weir_malloc(sizeof *records->partial_message)))
            return records_give_up(batch, WEIR_ENOMEM);
        *records->partial_message = weir_buf_in(records->partial_record.pool);
    }
    weir_buf *messages = records->partial_message;
    if (weir_buf_append(messages, content.data, content.len))
        return records_give_up(batch, WEIR_ENOMEM);
    enum record_outcome outcome = take_messages(records, &messages->bytes, batch);
    if (messages->bytes.len == 0)
        records_drop_message(records);
    return outcome;
}

void records_drop_message(struct records *records)
{
    if (records->partial_message)
        weir_buf_release(records->partial_message);
    weir_free(records->partial_message);
    records->partial_message = NULL;
}
