/* log_line.c: writes a summary in Combined Log Format or as JSON. Times are in UTC, since finding the local
 * zone takes a lock and may read a file. */
#include "http/observe/log_line.h"

#include "http/observe/escape.h"

#include <stdio.h>
#include <time.h>

/* What nginx logs for a request that got no response. Readers of the format expect three digits. */
enum { NO_RESPONSE_STATUS = 499 };

/* The last second and peer that this thread wrote, since the next line tends to have the same. */
static _Thread_local struct {
    uint64_t second;
    char combined_time[32], json_time[32];
    weir_address peer;
    weir_address_string host;
} recent = {.second = UINT64_MAX};

static void format_second(uint64_t second)
{
    if (recent.second == second)
        return;
    recent.second = second;
    /* "Sun, 06 Nov 1994 08:49:37 GMT", whose month is in English whatever the locale. */
    weir_http_date date = weir_http_date_of((int64_t)second);
    snprintf(recent.combined_time, sizeof recent.combined_time, "%.2s/%.3s/%.4s:%.8s +0000", date.text + 5,
             date.text + 8, date.text + 12, date.text + 17);
    struct tm at;
    strftime(recent.json_time, sizeof recent.json_time, "%Y-%m-%dT%H:%M:%S.",
             gmtime_r(&(time_t){(time_t)second}, &at));
}

static weir_bytes host_of(const weir_address *peer)
{
    if (!peer->len)
        return weir_bytes_of(NULL, 0);
    if (peer->len != recent.peer.len || memcmp(&peer->as, &recent.peer.as, peer->len) != 0) {
        recent.peer = *peer;
        recent.host = weir_address_host(peer);
    }
    return weir_bytes_of_text(recent.host.text);
}

static const char *protocol_of(int version)
{
    return version == 11   ? "HTTP/1.1"
           : version == 20 ? "HTTP/2.0"
           : version == 30 ? "HTTP/3.0"
           : version == 10 ? "HTTP/1.0"
                           : "";
}

static void put_or_dash(struct escaper *out, void (*escape)(struct escaper *, const weir_bytes *),
                        const weir_bytes *text)
{
    if (text && text->len)
        escape(out, text);
    else
        escape_literal(out, "-");
}

int log_line_combined(const weir_http_summary *summary, weir_buf *line)
{
    const weir_http_request *request = summary->request;
    struct escaper out = {.text = line};
    weir_bytes host = host_of(summary->peer);
    format_second(summary->began_wall_ms / 1000);
    put_or_dash(&out, escape_word, &host);
    escape_literal(&out, " - ");
    put_or_dash(&out, escape_word, weir_http_find(summary->notes, "user"));
    escape_literal(&out, " [");
    escape_literal(&out, recent.combined_time);
    escape_literal(&out, "] \"");
    put_or_dash(&out, escape_quoted, &request->method);
    if (request->target.len) {
        escape_literal(&out, " ");
        escape_quoted(&out, &request->target);
        escape_literal(&out, request->version ? " " : "");
        escape_literal(&out, protocol_of(request->version));
    }
    escape_literal(&out, "\" ");
    escape_number(&out, summary->status ? (unsigned)summary->status : NO_RESPONSE_STATUS);
    escape_literal(&out, " ");
    escape_number(&out, summary->response_bytes);
    escape_literal(&out, " \"");
    put_or_dash(&out, escape_quoted, weir_http_find(request->fields, "referer"));
    escape_literal(&out, "\" \"");
    put_or_dash(&out, escape_quoted, weir_http_find(request->fields, "user-agent"));
    escape_literal(&out, "\"\n");
    return out.err;
}

static void put_key(struct escaper *out, const char *key)
{
    escape_literal(out, ",\"");
    escape_literal(out, key);
    escape_literal(out, "\":");
}

static void put_string(struct escaper *out, const char *key, const weir_bytes *text)
{
    if (text && text->len) {
        put_key(out, key);
        escape_json(out, text);
    }
}

static void put_text(struct escaper *out, const char *key, const char *text)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    put_string(out, key, &bytes);
}

static void put_count(struct escaper *out, const char *key, uint64_t count)
{
    put_key(out, key);
    escape_number(out, count);
}

static void put_notes(struct escaper *out, weir_http_fields notes)
{
    bool any = false;
    for (size_t i = 0; i < notes.count; i++) {
        if (weir_http_text_is(&notes.items[i].name, "route"))
            continue;
        escape_literal(out, any ? "," : ",\"notes\":{");
        escape_json(out, &notes.items[i].name);
        escape_literal(out, ":");
        escape_json(out, &notes.items[i].value);
        any = true;
    }
    escape_literal(out, any ? "}" : "");
}

int log_line_json(const weir_http_summary *summary, weir_buf *line)
{
    const weir_http_request *request = summary->request;
    struct escaper out = {.text = line};
    weir_bytes host = host_of(summary->peer);
    unsigned ms = (unsigned)(summary->began_wall_ms % 1000);
    format_second(summary->began_wall_ms / 1000);
    escape_literal(&out, "{\"time\":\"");
    escape_literal(&out, recent.json_time);
    escape_literal(&out, ms < 10 ? "00" : ms < 100 ? "0" : "");
    escape_number(&out, ms);
    escape_literal(&out, "Z\"");
    put_string(&out, "peer", &host);
    put_string(&out, "method", &request->method);
    put_string(&out, "host", &request->authority);
    put_string(&out, "target", &request->target);
    put_text(&out, "protocol", protocol_of(request->version));
    put_text(&out, "route", summary->route);
    put_count(&out, "status", (unsigned)summary->status);
    put_count(&out, "request_bytes", summary->request_bytes);
    put_count(&out, "response_bytes", summary->response_bytes);
    put_count(&out, "duration_us", summary->duration_ns / 1000);
    put_string(&out, "referer", weir_http_find(request->fields, "referer"));
    put_string(&out, "user_agent", weir_http_find(request->fields, "user-agent"));
    put_text(&out, "error", summary->why);
    put_notes(&out, summary->notes);
    escape_literal(&out, "}\n");
    return out.err;
}
