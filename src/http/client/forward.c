/* forward.c: words a request for an HTTP proxy, with a whole URL as its target (RFC 9112 3.2.2). Only clear
 * HTTP/1.1 goes this way: all else takes a tunnel. */
#include "http/client/origin.h"
#include "support/base64.h"

#include <stdio.h>
#include <weir/http/edit.h>

enum { MAX_LOGIN_BYTES = 2 * HTTP_PROXY_MAX_CREDENTIAL + 1 };

static int put_absolute_target(const struct http_origin *origin, const weir_bytes *target, weir_buf *to)
{
    /* RFC 9112 3.2.4: "*" becomes an empty path. */
    weir_bytes path = weir_bytes_equal_text(target, "*") ? weir_bytes_of(NULL, 0) : *target;
    bool lacks_slash = !target->len || (path.len && path.data[0] != '/');
    size_t name_len = strlen(origin->name) - (origin->key.port == 80 ? strlen(":80") : 0);
    int err = weir_buf_printf(to, "http://%.*s%s", (int)name_len, origin->name, lacks_slash ? "/" : "");
    return err ? err : weir_buf_append_bytes(to, &path);
}

static int write_with_login(weir_ctx *ctx, const weir_msg_type *type, weir_http_request *request,
                            const struct http_proxy *proxy)
{
    char login[MAX_LOGIN_BYTES + 1], value[sizeof "Basic " + BASE64_LEN(MAX_LOGIN_BYTES)];
    int len = snprintf(login, sizeof login, "%s:%s", proxy->username, proxy->password);
    *base64_put(stpcpy(value, "Basic "), login, (size_t)len) = '\0';
    weir_http_edit edit = {.fields = request->fields};
    int err = weir_http_edit_add(&edit, weir_http_field_of("Proxy-Authorization", value));
    request->fields = edit.fields;
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of(type, request));
    weir_http_edit_release(&edit);
    return err;
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    const struct http_origin *origin = weir_ctx_arg(ctx);
    if (!weir_msg_http_request(msg))
        return weir_ctx_write(ctx, msg);
    weir_http_request request = *weir_msg_http_request(msg);
    weir_buf target = weir_buf_in(weir_ctx_pool(ctx));
    int err = put_absolute_target(origin, &request.target, &target);
    request.target = target.bytes;
    if (!err && *origin->proxy->username && !weir_http_find(request.fields, "proxy-authorization"))
        err = write_with_login(ctx, msg.type, &request, origin->proxy);
    else if (!err)
        err = weir_ctx_write(ctx, weir_msg_of(msg.type, &request));
    weir_buf_release(&target);
    return err;
}

weir_stage http_forwarder(const struct http_origin *origin)
{
    static const weir_handler handler = WEIR_HANDLER(.name = "http-forwarder", .write = write_message);
    return weir_stage_of(&handler, origin);
}
