/* http_text_fuzz.c: URLs, escapes, queries, dates and ranges.
 * What is written again from a result must read as the same. */
#include <stdlib.h>
#include <weir/http.h>

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void check_url(const char *text)
{
    weir_http_url url, again;
    if (weir_http_url_parse(text, &url, NULL))
        return;
    weir_buf rebuilt = {0};
    weir_buf_printf(&rebuilt, "%s://%.*s:%u%.*s%c", url.secure ? "https" : "http", (int)url.host.len,
                    (const char *)url.host.data, url.port, (int)url.target.len, (const char *)url.target.data,
                    0);
    require(!weir_http_url_parse((const char *)rebuilt.bytes.data, &again, NULL));
    require(weir_bytes_equal(&url.host, &again.host) && weir_bytes_equal(&url.target, &again.target) &&
            url.port == again.port);
    weir_buf_release(&rebuilt);
}

static void check_escapes(weir_bytes text)
{
    weir_buf encoded = {0}, name = {0}, value = {0};
    require(!weir_http_percent_encode(&text, &encoded) && !weir_http_percent_decode(&encoded.bytes, &value));
    require(weir_bytes_equal(&text, &value.bytes));
    while (!weir_http_query_next(&text, &name, &value))
        require(weir_bytes_find_byte(&value.bytes, 0, 0) == WEIR_NOT_FOUND);
    weir_buf_release(&encoded);
    weir_buf_release(&name);
    weir_buf_release(&value);
}

static void check_date(weir_bytes text)
{
    int64_t seconds, again;
    if (weir_http_date_parse(&text, &seconds) || seconds < 0 || seconds >= INT64_C(253402300800))
        return;
    weir_http_date date = weir_http_date_of(seconds);
    text = weir_bytes_of_text(date.text);
    require(!weir_http_date_parse(&text, &again) && again == seconds);
}

/* It serves its own source, from the project's root. A range beyond the file would give 500. */
static void check_range(weir_bytes text)
{
    static const weir_handler sink = WEIR_HANDLER(.name = "sink");
    weir_http_files *files;
    weir_embedded *embedded;
    require(!weir_http_files_new(&WEIR_HTTP_FILES(.root = "fuzz"), &files, NULL));
    require(!weir_embedded_new(&WEIR_EMBEDDED(.handler = &sink), &embedded, NULL));
    weir_http_field range = {weir_bytes_of_text("Range"), text};
    require(!weir_http_serve_file(weir_pipeline_find(weir_embedded_channel(embedded), "sink"),
                                  &WEIR_HTTP_REQUEST(.method = weir_bytes_of_text("GET"),
                                                     .target = weir_bytes_of_text("/http_text_fuzz.c"),
                                                     .fields = {&range, 1}),
                                  files));
    weir_msg msg;
    require(weir_embedded_take_write(embedded, &msg) && weir_msg_http_is_whole(msg));
    int status = weir_msg_http_response(msg)->status;
    require(status == 200 || status == 206 || status == 416);
    weir_msg_release(&msg);
    weir_embedded_free(embedded);
    weir_http_files_free(files);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    check_url(text);
    check_escapes(weir_bytes_of_text(text));
    check_date(weir_bytes_of(data, size));
    check_range(weir_bytes_of(data, size));
    free(text);
    return 0;
}
