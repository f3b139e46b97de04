/* credentials.c: reads and writes the Authorization field, and asks for one. */
#include "http/message/text.h"
#include "support/base64.h"

#include <weir/channel/context.h>
#include <weir/http/credentials.h>

/* RFC 9110 11.2. */
static bool is_token68(weir_bytes text)
{
    while (text.len && text.data[text.len - 1] == '=')
        text.len--;
    for (size_t i = 0; i < text.len; i++)
        if (!http_is_unreserved(text.data[i]) && text.data[i] != '+' && text.data[i] != '/')
            return false;
    return text.len > 0;
}

/* Of two fields, a gateway might check one and its origin use the other. */
static int find_credentials(weir_http_fields fields, const char *scheme, weir_bytes *token)
{
    const weir_bytes *value = NULL;
    for (size_t i = 0; i < fields.count; i++) {
        if (!weir_http_text_is(&fields.items[i].name, "Authorization"))
            continue;
        if (value)
            return WEIR_EINVAL;
        value = &fields.items[i].value;
    }
    weir_bytes rest = value ? http_trimmed(value) : weir_bytes_of(NULL, 0);
    size_t len = 0;
    while (len < rest.len && !http_is_space(rest.data[len]))
        len++;
    weir_bytes given = weir_bytes_take(&rest, len);
    if (!weir_http_text_is(&given, scheme))
        return WEIR_ENOENT;
    if (!is_token68(rest = http_trimmed(&rest)))
        return WEIR_EINVAL;
    *token = rest;
    return 0;
}

int weir_http_bearer_token(weir_http_fields fields, weir_bytes *token)
{
    return find_credentials(fields, "Bearer", token);
}

static bool has_control(weir_bytes text)
{
    return !weir_http_is_field_value(&text) || weir_bytes_find_byte(&text, 0, '\t') != WEIR_NOT_FOUND;
}

int weir_http_basic_credentials(weir_http_fields fields, weir_buf *text, weir_bytes *user,
                                weir_bytes *password)
{
    weir_bytes token;
    uint8_t *room;
    size_t len;
    weir_buf_truncate(text, 0);
    int err = find_credentials(fields, "Basic", &token);
    if (!err)
        err = weir_buf_reserve(text, token.len, &room);
    if (err)
        return err;
    if (!base64_get(room, token.data, token.len, &len) || !memchr(room, ':', len) ||
        has_control(weir_bytes_of(room, len)))
        return WEIR_EINVAL;
    weir_buf_commit(text, len);
    *password = text->bytes;
    *user = http_take_until(password, ':');
    return 0;
}

int weir_http_basic_write(const char *user, const char *password, weir_buf *value)
{
    if (!user || !password || strchr(user, ':') || has_control(weir_bytes_of_text(user)) ||
        has_control(weir_bytes_of_text(password)))
        return WEIR_EINVAL;
    weir_buf login = weir_buf_in(value->pool);
    uint8_t *room;
    int err = weir_buf_printf(&login, "%s:%s", user, password);
    size_t len = strlen("Basic ") + BASE64_LEN(login.bytes.len);
    if (!err)
        err = weir_buf_reserve(value, len, &room);
    if (!err) {
        base64_put(stpcpy((char *)room, "Basic "), login.bytes.data, login.bytes.len);
        weir_buf_commit(value, len);
    }
    weir_buf_release(&login);
    return err;
}

bool weir_http_secret_equal(const weir_bytes *given, const weir_bytes *secret)
{
    if (!secret->len)
        return false;
    /* Volatile, so that the compiler cannot stop at the first difference. */
    volatile size_t difference = given->len ^ secret->len;
    for (size_t i = 0; i < given->len; i++)
        difference |= given->data[i] ^ secret->data[i % secret->len];
    return difference == 0;
}

int weir_http_challenge(weir_ctx *ctx, const char *scheme, const char *realm)
{
    weir_bytes name = weir_bytes_of_text(scheme);
    if (!weir_http_is_token(&name))
        return weir_ctx_fail(ctx, WEIR_EINVAL, "a challenge's scheme must be one word");
    weir_buf value = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_buf_printf(&value, "%s realm=\"", scheme);
    for (const char *p = realm; p && *p && !err; p++)
        err = weir_buf_printf(&value, "%s%c", *p == '"' || *p == '\\' ? "\\" : "", *p);
    if (!err)
        err =
            weir_buf_append_text(&value, weir_http_text_is(&name, "Basic") ? "\", charset=\"UTF-8\"" : "\"");
    weir_http_field fields[] = {{weir_bytes_of_text("WWW-Authenticate"), value.bytes},
                                weir_http_field_of("Content-Type", "text/plain; charset=utf-8")};
    if (!err)
        err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = 401, .fields = {fields, 2},
                                                         .body = weir_bytes_of_text(weir_http_reason(401))));
    weir_buf_release(&value);
    return err;
}
