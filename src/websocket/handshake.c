/* handshake.c: the proof that a server speaks WebSocket, and the handling of fields. */
#include "websocket/handshake.h"

#include "support/openssl.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

int handshake_prove(const uint8_t key[KEY_LEN], char proof[PROOF_LEN + 1])
{
    static const char guid[] = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    uint8_t joined[KEY_LEN + sizeof guid - 1], digest[SHA_DIGEST_LENGTH];
    memcpy(joined, key, KEY_LEN);
    memcpy(joined + KEY_LEN, guid, sizeof guid - 1);
    openssl_outlast_exit();
    if (!SHA1(joined, sizeof joined, digest))
        return WEIR_ENOTSUP;
    EVP_EncodeBlock((uint8_t *)proof, digest, sizeof digest);
    return 0;
}

int handshake_take_options(weir_ctx *ctx, const weir_websocket_options *given,
                           weir_websocket_options *options)
{
    if (weir_options_copy(options, sizeof *options, given))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "options were not made by WEIR_WEBSOCKET");
    weir_bytes list = weir_bytes_of_text(options->protocols), name;
    while (weir_http_list_next(&list, ',', &name))
        if (!weir_http_is_token(&name))
            return weir_ctx_fail(ctx, WEIR_EINVAL, "the WebSocket subprotocol \"%.*s\" is not one word",
                                 (int)name.len, (const char *)name.data);
    return 0;
}

const weir_bytes *handshake_find_only(weir_http_fields fields, const char *name)
{
    const weir_bytes *value = NULL;
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, name))
            continue;
        if (value)
            return NULL;
        value = &fields.items[i].value;
    }
    return value;
}

int handshake_join_fields(weir_http_fields own, weir_http_fields more, weir_http_edit *all)
{
    int err = 0;
    for (size_t i = 0; i < own.count && !err; i++)
        err = own.items[i].value.len > 0 ? weir_http_edit_add(all, own.items[i]) : 0;
    for (size_t i = 0; i < more.count && !err; i++)
        err = weir_http_edit_add(all, more.items[i]);
    return err;
}

bool field_items_next(struct field_items *items, weir_bytes *item)
{
    while (!weir_http_list_next(&items->rest, ',', item)) {
        if (items->fields.count == 0)
            return false;
        if (weir_http_text_is(&items->fields.items->name, items->name))
            items->rest = items->fields.items->value;
        items->fields.items++;
        items->fields.count--;
    }
    return true;
}
