/* keys.c: the life of each direction's key, from its first secret to its wiping. */
#include "tls/compact/records.h"

#include <openssl/crypto.h>

static int derive_key(struct record_direction *direction, const struct cipher_suite *suite)
{
    direction->sequence = 0;
    return cipher_key_derive(&direction->key, suite, direction->secret, "key", "iv");
}

int records_start(struct records *records, const struct cipher_suite *suite, weir_pool *pool)
{
    records->partial_record = weir_buf_in(pool);
    int err = derive_key(&records->in, suite);
    return err ? err : derive_key(&records->out, suite);
}

/* RFC 8446, 7.2. The old secret is overwritten, so that a later theft cannot open earlier records. */
int records_update_key(struct record_direction *direction)
{
    const struct cipher_suite *suite = direction->key.suite;
    uint8_t next[CIPHER_SECRET_MAX] = {0};
    int err = cipher_expand(suite, direction->secret, "traffic upd", next, suite->secret_bytes);
    memcpy(direction->secret, next, sizeof next);
    OPENSSL_cleanse(next, sizeof next);
    if (!err)
        err = derive_key(direction, suite);
    if (err)
        records_end(direction);
    return err;
}

void records_end(struct record_direction *direction)
{
    cipher_key_wipe(&direction->key);
    OPENSSL_cleanse(direction, sizeof *direction);
}

void records_wipe(struct records *records)
{
    records_end(&records->in);
    records_end(&records->out);
    weir_buf_release(&records->partial_record);
    records_drop_message(records);
}
