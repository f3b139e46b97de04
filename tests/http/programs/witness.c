/* witness.c: a site that says what it has made of a request, for tests with real clients. */
#include "common/example.h"

#include <stdio.h>
#include <weir/http.h>

#define SPELL(bytes) (int)(bytes).len, (const char *)(bytes).data

static int say(weir_ctx *ctx, weir_buf *text, int err)
{
    if (!err)
        err = weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.body = text->bytes));
    weir_buf_release(text);
    return err;
}

static int credentials(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf login = {0}, text = {0};
    weir_bytes user, secret;
    int err = WEIR_ENOENT;
    if (!weir_http_bearer_token(request->fields, &secret))
        err = weir_buf_printf(&text, "token %.*s", SPELL(secret));
    else if (!weir_http_basic_credentials(request->fields, &login, &user, &secret))
        err = weir_buf_printf(&text, "%.*s with %.*s", SPELL(user), SPELL(secret));
    weir_buf_release(&login);
    return err == WEIR_ENOENT ? weir_http_challenge(ctx, "Basic", "witness") : say(ctx, &text, err);
}

static const char *choose(const weir_http_request *request, const char *name, const char *a, const char *b)
{
    int choice = weir_http_negotiate(request->fields, name, (const char *[]){a, b}, 2);
    return choice < 0 ? "none" : choice ? b : a;
}

static int choices(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf text = {0};
    return say(ctx, &text,
               weir_buf_printf(&text, "%s %s %s", choose(request, "Accept", "application/json", "text/html"),
                               choose(request, "Accept-Language", "de", "en-US"),
                               choose(request, "Accept-Encoding", "gzip", "identity")));
}

/* Sets the cookie that the body describes, as weir writes it. */
static int set_cookie(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_http_set_cookie cookie = WEIR_HTTP_SET_COOKIE();
    weir_buf text = {0};
    int err = weir_http_set_cookie_parse(&request->body, &cookie);
    if (!err)
        err = weir_http_set_cookie_write(&cookie, &text, NULL);
    if (!err)
        err = weir_http_add_response_field(ctx,
                                           (weir_http_field){weir_bytes_of_text("Set-Cookie"), text.bytes});
    return say(ctx, &text, err);
}

static int has_coding(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    char name[8];
    snprintf(name, sizeof name, "%.*s", SPELL(request->body));
    return weir_http_reply(ctx, 200, NULL, weir_http_has_coding(name) ? "yes" : "no");
}

static int echo(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf text = {0};
    return say(ctx, &text, weir_buf_printf(&text, "%.*s %.*s", SPELL(request->target), SPELL(request->body)));
}

static int setup(weir_channel *channel, void *site)
{
    return weir_pipeline_add(channel, weir_http_server_codec(NULL),
                             weir_http_decompressor(&WEIR_HTTP_DECOMPRESSOR(.zstd = true, .brotli = true)),
                             weir_http_site_router(site));
}

int main(int argc, char **argv)
{
    const char *origins = "https://app.example";
    const struct flag flags[] = {{"origins", "LIST", "Pages that may read the answers", .text = &origins},
                                 {0}};
    struct example example;
    example_parse(&example, argc, argv, "Says what it has read.", flags);
    weir_http_cors *cors = NULL;
    weir_http_limiter *limiter = NULL;
    weir_http_site *site = NULL;
    weir_error error;
    if (weir_http_cors_new(&WEIR_HTTP_CORS(.origins = origins, .methods = "PUT", .headers = "Authorization",
                                           .exposed = "Retry-After"),
                           &cors, &error) ||
        weir_http_limiter_new(&WEIR_HTTP_LIMITER(.requests = 1, .period_ms = 3600000), &limiter, &error))
        example_fail(&error);
    const weir_http_group groups[] = {
        WEIR_HTTP_GROUP(WEIR_HTTP_FILTERS({weir_http_cors_filter, cors}),
                        WEIR_HTTP_ROUTES(WEIR_HTTP_ROUTE(.path = "/credentials", .answer = credentials),
                                         WEIR_HTTP_ROUTE(.path = "/choices", .answer = choices),
                                         WEIR_HTTP_ROUTE(.path = "/cookie", .answer = set_cookie),
                                         WEIR_HTTP_ROUTE(.path = "/has", .answer = has_coding),
                                         WEIR_HTTP_ROUTE(.answer = echo))),
        WEIR_HTTP_GROUP(.prefix = "/hourly", WEIR_HTTP_FILTERS({weir_http_limit_filter, limiter}))};
    if (weir_http_site_new(&WEIR_HTTP_SITE(.groups = groups, .group_count = 2), &site, &error))
        example_fail(&error);
    int status = example_serve(&example, &WEIR_SERVER(.setup = setup, .arg = site));
    weir_http_site_free(site);
    weir_http_limiter_free(limiter);
    weir_http_cors_free(cors);
    return status;
}
