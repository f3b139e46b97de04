/* http_client_fuzz.c: the text that the HTTP client reads: a Location, a URL, a proxy and its exceptions.
 *
 * The input is up to three lines. The first is each of the first three in turn, the second is the exceptions
 * or the base, and the third is a URL to choose a proxy for. Nothing is ever connected to. */
#include <stdlib.h>
#include <weir/http.h>
#include <weir/weir.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* A result is ASCII, and resolving it again changes nothing. */
static void check_resolving(const weir_http_url *base, const char *text)
{
    weir_bytes reference = weir_bytes_of_text(text);
    weir_buf first = {0}, second = {0};
    weir_http_url url, again;
    weir_error error = {0};
    int err = weir_http_url_resolve(base, &reference, &first, &url, &error);
    require(err == error.code);
    if (!err) {
        weir_bytes result = weir_bytes_of_text((const char *)first.bytes.data);
        for (size_t i = 0; i < result.len; i++)
            require(result.data[i] > ' ' && result.data[i] < 0x7f);
        require(!weir_http_url_resolve(NULL, &result, &second, &again, NULL));
        require(weir_bytes_equal(&first.bytes, &second.bytes));
        /* Only a reference that names a host can change it. */
        require(!base || strstr(text, "//") || weir_bytes_equal(&url.host, &base->host));
    }
    weir_buf_release(&first);
    weir_buf_release(&second);
}

/* An exchange has its origin, and so its proxy, before its setup runs, and waits for a connection only after.
 */
static int refuse(weir_channel *exchange, void *arg)
{
    return WEIR_ECANCELED;
}

static void check_proxy(const char *proxy, const char *exceptions, const char *url)
{
    static weir_group *group;
    require(group || !weir_group_new(&WEIR_GROUP(.no_thread = true), &group, NULL));
    weir_http_client *client;
    if (weir_http_client_new(&WEIR_HTTP_CLIENT(.group = group, .proxy = proxy, .no_proxy = exceptions),
                             &client, NULL))
        return;
    require(weir_http_open(client, &WEIR_HTTP_EXCHANGE(.url = url, .setup = refuse), NULL, NULL) != 0);
    weir_http_client_free(client);
    weir_loop_run_once(weir_group_loop(group, 0), 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    const char *first = strsep(&rest, "\n"), *second = rest ? strsep(&rest, "\n") : "";
    weir_bytes base_text = weir_bytes_of_text(second);
    weir_buf base_buf = {0};
    weir_http_url base;
    check_resolving(NULL, first);
    if (!weir_http_url_resolve(NULL, &base_text, &base_buf, &base, NULL))
        check_resolving(&base, first);
    weir_buf_release(&base_buf);
    check_proxy(first, second, rest);
    free(text);
    return 0;
}
