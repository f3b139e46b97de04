/* http_site_fuzz.c: a site with a guarded prefix, CORS, and a route for all else. The input is lines: a
 * target, a host, and the three fields of a preflight. No model of an origin may find the guarded place in a
 * target that reaches that route, and a normal target stays as it is. */
#include <stdlib.h>
#include <strings.h>
#include <weir/http.h>

enum { MAX_TARGET_BYTES = 512 };
enum habit { DECODES = 1, DECODES_AGAIN = 2, TAKES_BACKSLASHES = 4, DROPS_PARAMETERS = 8, ALL_HABITS = 15 };

static void decode(char *text)
{
    char *to = text;
    for (; *text; text++) {
        bool is_escape = *text == '%' && strspn(text + 1, "0123456789abcdefABCDEF") >= 2;
        *to++ = is_escape ? (char)strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text;
        text += is_escape ? 2 : 0;
    }
    *to = 0;
}

static bool origin_finds_api(weir_bytes path, unsigned habits)
{
    char text[MAX_TARGET_BYTES + 1] = {0}, *to = text;
    bool in_parameters = false;
    for (size_t i = 0; i < path.len; i++) {
        in_parameters =
            path.data[i] != '/' && (in_parameters || (path.data[i] == ';' && (habits & DROPS_PARAMETERS)));
        if (!in_parameters)
            *to++ = (char)path.data[i];
    }
    if (habits & DECODES)
        decode(text);
    if (habits & DECODES_AGAIN)
        decode(text);
    size_t depth = 0;
    bool is_api = false;
    for (char *rest = text, *name; (name = strsep(&rest, habits & TAKES_BACKSLASHES ? "/\\" : "/"));) {
        if (strcmp(name, "..") == 0)
            depth -= depth > 0;
        else if (*name && strcmp(name, ".") != 0 && depth++ == 0)
            is_api = strcasecmp(name, "api") == 0;
    }
    return depth && is_api;
}

static int forward(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    weir_buf again = {0};
    if (weir_http_normalize_target(&request->target, &again, NULL) ||
        !weir_bytes_equal(&again.bytes, &request->target))
        abort();
    weir_buf_release(&again);
    for (unsigned habits = 0; habits <= ALL_HABITS; habits++)
        if (origin_finds_api(weir_http_path(request), habits))
            abort();
    return weir_http_reply(ctx, 200, NULL, NULL);
}

static int deny(weir_ctx *ctx, const weir_http_request *request, void *arg)
{
    return weir_http_challenge(ctx, "Bearer", "api");
}

static weir_http_site *make_site(void)
{
    weir_http_cors *cors;
    weir_http_site *site;
    if (weir_http_cors_new(&WEIR_HTTP_CORS(.origins = "http://a", .headers = "x-a"), &cors, NULL) ||
        weir_http_site_new(
            &WEIR_HTTP_SITE(WEIR_HTTP_GROUPS(
                WEIR_HTTP_GROUP(.host = "*.b", WEIR_HTTP_FILTERS({weir_http_cors_filter, cors}),
                                WEIR_HTTP_ROUTES(WEIR_HTTP_ROUTE(.path = "/:a/b/*c", .answer = forward))),
                WEIR_HTTP_GROUP(.prefix = "/api", WEIR_HTTP_FILTERS({deny, NULL})),
                WEIR_HTTP_GROUP(WEIR_HTTP_ROUTES(WEIR_HTTP_ROUTE(.answer = forward))))),
            &site, NULL))
        abort();
    return site;
}

static weir_bytes take_line(weir_bytes *input)
{
    weir_bytes line = weir_bytes_take(input, weir_bytes_find_byte(input, 0, '\n'));
    weir_bytes_skip(input, 1);
    return line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"Origin", "Access-Control-Request-Method",
                                        "Access-Control-Request-Headers"};
    static weir_http_site *site;
    site = site ? site : make_site();
    weir_bytes input = weir_bytes_of(data, size);
    if (!weir_bytes_starts_with(&input, "/", 1) || size > MAX_TARGET_BYTES)
        return -1;
    weir_http_field fields[3];
    weir_http_request request =
        WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("OPTIONS"), .fields = {fields, 0},
                          .target = take_line(&input), .bodiless = true);
    request.authority = take_line(&input);
    for (size_t i = 0; i < 3 && input.len; i++)
        fields[request.fields.count++] = (weir_http_field){weir_bytes_of_text(names[i]), take_line(&input)};
    weir_embedded *embedded;
    weir_msg response;
    if (weir_embedded_new(NULL, &embedded, NULL) ||
        weir_pipeline_add(weir_embedded_channel(embedded), weir_http_site_router(site)) ||
        weir_embedded_feed(embedded, weir_msg_of(&weir_http_request_type, &request)))
        abort();
    if (weir_embedded_take_write(embedded, &response))
        weir_msg_release(&response);
    else if (weir_http_fields_are_valid(request.fields))
        abort();
    weir_embedded_free(embedded);
    return 0;
}
