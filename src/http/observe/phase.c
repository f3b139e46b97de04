/* phase.c: says in words how far an exchange has come, for weir_channel_dump. */
#include "http/observe/observer.h"

const char *http_phase_text(bool is_client, weir_http_progress reading, weir_http_progress writing)
{
    /* By the request's progress, and then the response's. */
    static const char *const texts[3][3] = {
        {"awaiting a request", "awaiting a request", "awaiting a request"},
        {"in the request's body", "in both bodies", "answered, in the request's body"},
        {"awaiting the response", "in the response's body", "answered"}};
    return is_client ? texts[writing][reading] : texts[reading][writing];
}

int weir_http_stream_describe(const weir_http_stream *stream, weir_buf *text)
{
    return weir_buf_append_text(
        text, stream->is_tunnel ? "a tunnel"
                                : http_phase_text(stream->is_client, stream->reading, stream->writing));
}
