/* reading_test.c: what the codecs make of their input, by section of RFC 9112 unless another is named.
 * transports: none */
#include "http/wire.h"

#include <stdio.h>

#define GET "GET / HTTP/1.1\r\nHost: h\r\n"
#define POST "POST / HTTP/1.1\r\nHost: h\r\n"
#define CHUNKED POST "Transfer-Encoding: chunked\r\n\r\n"
#define NEXT "GET /next HTTP/1.1\r\nHost: h\r\n\r\n"
#define BAD "400 closed"
#define BAD_BODY "POST /@h!protocol error400 closed"

/* The outcome is the journal, the statuses that were sent, and whether the connection was closed. */
static const struct request_case {
    const char *name;
    weir_bytes input;
    const char *outcome;
} requests[] = {
    {"2.2 empty lines first", TEXT("\r\n\n\r\n" GET "\r\n"), "GET /@h;200"},
    {"2.2 empty line after a body", TEXT(POST "Content-Length: 1\r\n\r\na\r\n" NEXT),
     "POST /@h[a];GET /next@h;200 200"},
    {"2.2 bare LF ends head lines", TEXT("GET / HTTP/1.1\nHost: h\nX: 1\n\n"), "GET /@h X=1;200"},
    {"2.2 bare CR before the line", TEXT("\r" GET "\r\n"), BAD},
    {"2.2 bare CR ends the line", TEXT("GET / HTTP/1.1\rHost: h\r\n\r\n"), BAD},
    {"2.2 bare CR in a value", TEXT(GET "X: a\rb\r\n\r\n"), BAD},
    {"2.2 bare CR ends the head", TEXT(GET "\r\r\n"), BAD},
    {"2.2 space before the first field", TEXT("GET / HTTP/1.1\r\n Host: h\r\n\r\n"), BAD},
    {"2.3 a later minor version", TEXT("GET / HTTP/1.2\r\nHost: h\r\n\r\n"), "GET /@h;200"},
    {"2.3 another major version", TEXT("GET / HTTP/3.0\r\nHost: h\r\n\r\n"), "505 closed"},
    {"2.3 version in lower case", TEXT("GET / http/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"2.3 version too long", TEXT("GET / HTTP/1.10\r\nHost: h\r\n\r\n"), BAD},
    {"2.3 no version", TEXT("GET /\r\n\r\n"), BAD},
    {"3 space before the method", TEXT(" " GET "\r\n"), BAD},
    {"3 space in the target", TEXT("GET /a b HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3 tab for a space", TEXT("GET\t/ HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3 no target", TEXT("GET  HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3 TLS by mistake", TEXT("\x16\x03\x01"), BAD},
    {"3.1 any token is a method", TEXT("M-search! / HTTP/1.1\r\nHost: h\r\n\r\n"), "M-search! /@h;200"},
    {"3.1 method is no token", TEXT("GE(T / HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3.2 no Host", TEXT("GET / HTTP/1.1\r\n\r\n"), BAD},
    {"3.2 no Host in 1.0", TEXT("GET / HTTP/1.0\r\n\r\n"), "GET /@;200 closed"},
    {"3.2 two Hosts", TEXT(GET "host: h\r\n\r\n"), BAD},
    {"3.2 empty Host", TEXT("GET / HTTP/1.1\r\nHost:\r\n\r\n"), "GET /@;200"},
    {"3.2 IPv6 Host", TEXT("GET / HTTP/1.1\r\nHOST: [::1]:80\r\n\r\n"), "GET /@[::1]:80;200"},
    {"3.2 space in Host", TEXT("GET / HTTP/1.1\r\nHost: a b\r\n\r\n"), BAD},
    {"3.2 path in Host", TEXT("GET / HTTP/1.1\r\nHost: a/b\r\n\r\n"), BAD},
    {"3.2 user in Host", TEXT("GET / HTTP/1.1\r\nHost: a@b\r\n\r\n"), BAD},
    {"3.2 letters in the port", TEXT("GET / HTTP/1.1\r\nHost: a:8o\r\n\r\n"), BAD},
    {"3.2.1 query as browsers send it", TEXT("GET /a%20?b=[|]{\xc3\xa9} HTTP/1.1\r\nHost: h\r\n\r\n"),
     "GET /a%20?b=[|]{\xc3\xa9}@h;200"},
    {"3.2.1 no leading slash", TEXT("GET a HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3.2.1 NUL in the target", TEXT("GET /\0 HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3.2.1 DEL in the target", TEXT("GET /\x7f HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3.2.2 absolute overrides Host", TEXT("GET HTTP://o:1/p?q HTTP/1.1\r\nHost: h\r\n\r\n"),
     "GET /p?q@o:1;200"},
    {"3.2.2 absolute with no path", TEXT("GET http://o?q HTTP/1.1\r\nHost: h\r\n\r\n"), "GET /?q@o;200"},
    {"3.2.2 absolute with no host", TEXT("GET http:///p HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3.2.2 absolute with a user", TEXT("GET http://u@o/ HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"3.2.3 CONNECT", TEXT("CONNECT o:443 HTTP/1.1\r\nHost: o\r\n\r\nraw"), "CONNECT o:443@o:443;[raw]200"},
    {"3.2.3 CONNECT with no port", TEXT("CONNECT o HTTP/1.1\r\nHost: o\r\n\r\n"), BAD},
    {"3.2.3 CONNECT to a path", TEXT("CONNECT / HTTP/1.1\r\nHost: o\r\n\r\n"), BAD},
    {"3.2.4 OPTIONS *", TEXT("OPTIONS * HTTP/1.1\r\nHost: h\r\n\r\n"), "OPTIONS *@h;200"},
    {"3.2.4 GET *", TEXT("GET * HTTP/1.1\r\nHost: h\r\n\r\n"), BAD},
    {"5 order, case and repeats stay", TEXT(GET "X-b: 1\r\nx-A: 2\r\nX-b: 3\r\n\r\n"),
     "GET /@h X-b=1 x-A=2 X-b=3;200"},
    {"5 optional space", TEXT(GET "X:a\r\nX: \t a \t b\t \r\nX:\r\nX: \r\n\r\n"),
     "GET /@h X=a X=a \t b X= X=;200"},
    {"5 no colon", TEXT(GET "X\r\n\r\n"), BAD},
    {"5 no name", TEXT(GET ": a\r\n\r\n"), BAD},
    {"5 name is no token", TEXT(GET "X\xc3: a\r\n\r\n"), BAD},
    {"5.1 space before the colon", TEXT(GET "X : a\r\n\r\n"), BAD},
    {"5.1 tab before the colon", TEXT(POST "Transfer-Encoding\t: chunked\r\n\r\n"), BAD},
    {"5.2 folded line", TEXT(GET "X: a\r\n b\r\n\r\n"), BAD},
    {"9110 5.5 bytes above ASCII", TEXT(GET "X: \x80\xff\r\n\r\n"), "GET /@h X=\x80\xff;200"},
    {"9110 5.5 NUL", TEXT(GET "X: a\0b\r\n\r\n"), BAD},
    {"9110 5.5 control", TEXT(GET "X: 0123456789abcdef\x0b\r\n\r\n"), BAD},
    {"6.1 coding in any case", TEXT(POST "transfer-ENCODING: \tChunked \r\n\r\n0\r\n\r\n"), "POST /@h;200"},
    {"6.1 empty list items", TEXT(POST "Transfer-Encoding: ,chunked,\r\n\r\n0\r\n\r\n"), "POST /@h;200"},
    {"6.1 unknown coding", TEXT(POST "Transfer-Encoding: gzip, chunked\r\n\r\n"), "501 closed"},
    {"6.1 chunked twice", TEXT(POST "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n\r\n"), BAD},
    {"6.1 coding in 1.0", TEXT("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"), BAD},
    {"6.1 length, then coding",
     TEXT(POST "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n" NEXT), BAD},
    {"6.1 coding, then length", TEXT(POST "Transfer-Encoding: chunked\r\nContent-Length: 0\r\n\r\n"), BAD},
    {"6.3 chunked is not last", TEXT(POST "Transfer-Encoding: chunked, gzip\r\n\r\n"), BAD},
    {"6.3 identity", TEXT(POST "Transfer-Encoding: identity\r\n\r\n"), BAD},
    {"6.3 nearly chunked", TEXT(POST "Transfer-Encoding: chunked;a=1\r\n\r\n"), BAD},
    {"6.3 empty coding", TEXT(POST "Transfer-Encoding:\r\n\r\n"), BAD},
    {"6.3 no length is no body", TEXT(POST "\r\n" NEXT), "POST /@h;GET /next@h;200 200"},
    {"6.3 GET with a body", TEXT(GET "content-length: 003\r\n\r\nabc" NEXT),
     "GET /@h[abc];GET /next@h;200 200"},
    {"6.3 equal lengths", TEXT(POST "Content-Length: 1, 1\r\nContent-Length: 1\r\n\r\na"), "POST /@h[a];200"},
    {"6.3 unequal lengths", TEXT(POST "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab"), BAD},
    {"6.3 unequal lengths in a list", TEXT(POST "Content-Length: 1,2\r\n\r\nab"), BAD},
    {"6.3 length with a comma", TEXT(POST "Content-Length: 1,\r\n\r\na"), BAD},
    {"6.3 length with a sign", TEXT(POST "Content-Length: +1\r\n\r\na"), BAD},
    {"6.3 negative length", TEXT(POST "Content-Length: -1\r\n\r\n"), BAD},
    {"6.3 hexadecimal length", TEXT(POST "Content-Length: 0x1\r\n\r\n"), BAD},
    {"6.3 space in the length", TEXT(POST "Content-Length: 1 0\r\n\r\n"), BAD},
    {"6.3 empty length", TEXT(POST "Content-Length:\r\n\r\n"), BAD},
    {"6.3 length overflows", TEXT(POST "Content-Length: 18446744073709551617\r\n\r\na"), BAD},
    {"7.1 chunks", TEXT(CHUNKED "1\r\na\r\n00A\r\n\r\n0\r\n\r\nbcd\r\n000\r\n\r\n" NEXT),
     "POST /@h[a\r\n0\r\n\r\nbcd];GET /next@h;200 200"},
    {"7.1 no size", TEXT(CHUNKED "\r\n"), BAD_BODY},
    {"7.1 size with a prefix", TEXT(CHUNKED "0x1\r\n"), BAD_BODY},
    {"7.1 size with a sign", TEXT(CHUNKED "-1\r\n"), BAD_BODY},
    {"7.1 space before the size", TEXT(CHUNKED " 1\r\n"), BAD_BODY},
    {"7.1 space in the size", TEXT(CHUNKED "1 1\r\n"), BAD_BODY},
    {"7.1 size overflows", TEXT(CHUNKED "10000000000000001\r\n"), BAD_BODY},
    {"7.1 bare LF after the size", TEXT(CHUNKED "1\na\r\n"), BAD_BODY},
    {"7.1 bare CR after the size", TEXT(CHUNKED "1\ra\r\n"), BAD_BODY},
    {"7.1 bare LF after the data", TEXT(CHUNKED "1\r\na\n0\r\n\r\n"), "POST /@h[a]!protocol error400 closed"},
    {"7.1 too much data", TEXT(CHUNKED "1\r\nab\r\n"), "POST /@h[a]!protocol error400 closed"},
    {"7.1.1 extensions", TEXT(CHUNKED "1 ; a = b;c=\"\\\";\"\r\na\r\n0;d\r\n\r\n"), "POST /@h[a];200"},
    {"7.1.1 LF in an extension", TEXT(CHUNKED "1;a\nb\r\n"), BAD_BODY},
    {"7.1.1 CRLF in a quoted extension", TEXT(CHUNKED "1;a=\"\r\n\"\r\n"), BAD_BODY},
    {"7.1.2 trailers", TEXT(CHUNKED "1\r\na\r\n0\r\nX-Sum: 1\r\nX: 2\r\n\r\n"),
     "POST /@h[a] X-Sum=1 X=2;200"},
    {"7.1.2 trailers frame nothing", TEXT(CHUNKED "0\r\nContent-Length: 3\r\nConnection: close\r\n\r\n" NEXT),
     "POST /@h;GET /next@h;200 200"},
    {"7.1.2 bad trailer", TEXT(CHUNKED "0\r\n" NEXT), BAD_BODY},
    {"7.1.2 bare LF ends the body", TEXT(CHUNKED "0\r\n\n" NEXT), BAD_BODY},
    {"7.1.2 bare LF ends a trailer", TEXT(CHUNKED "0\r\nX: 1\n\r\n"), BAD_BODY},
    {"9.3 1.0 with keep-alive", TEXT("GET / HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n" NEXT),
     "GET /@;GET /next@h;200 200"},
    {"9.3.2 a fault waits its turn", TEXT(NEXT "?\r\n"), "GET /next@h;200 400 closed"},
    {"9.6 nothing follows close", TEXT(GET "Connection: TE, CLOSE\r\n\r\n" NEXT), "GET /@h;200 closed"},
    {"9.6 close beats keep-alive", TEXT(GET "Connection: keep-alive\r\nConnection: close\r\n\r\n"),
     "GET /@h;200 closed"},
    {"9.6 not quite close", TEXT(GET "Connection: closed\r\n\r\n"), "GET /@h;200"},
    {"9110 7.8 an upgrade may be ignored", TEXT(GET "Connection: upgrade\r\nUpgrade: h2c\r\n\r\n" NEXT),
     "GET /@h;GET /next@h;200 200"},
    {"9110 10.1.1 continue", TEXT(POST "Expect: 100-Continue\r\nContent-Length: 1\r\n\r\na"),
     "POST /@h[a];100 200"},
    {"9110 10.1.1 continue with no body", TEXT(POST "Expect: 100-continue\r\n\r\n"), "POST /@h;200"},
    {"9110 10.1.1 continue in 1.0",
     TEXT("PUT / HTTP/1.0\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\na"), "PUT /@[a];200 closed"},
    {"9110 10.1.1 unknown expectation", TEXT(GET "Expect: tea\r\n\r\n"), "417 closed"},
};

static const char *server_outcome(void)
{
    static char text[256];
    int len = snprintf(text, sizeof text, "%.200s", wire_journal());
    const char *space = "";
    for (const char *p = wire_output(); (p = strstr(p, "HTTP/1.1 ")); p++, space = " ")
        len += snprintf(text + len, sizeof text - (size_t)len, "%s%.3s", space, p + strlen("HTTP/1.1 "));
    snprintf(text + len, sizeof text - (size_t)len, "%s", wire_is_closed() ? " closed" : "");
    return text;
}

static void open_server(const weir_http_codec_options *options)
{
    wire_open(weir_http_server_codec(options));
    wire.answers = true;
}

static const char *serve(const void *input, size_t first, size_t step)
{
    open_server(NULL);
    wire_feed_split(*(const weir_bytes *)input, first, step);
    return server_outcome();
}

static void requests_conform(void **state)
{
    for (const struct request_case *row = requests; row < requests + COUNT_OF(requests); row++)
        wire_expect_any_split(row->name, &row->input, row->input.len, serve, row->outcome);
}

static void limits_are_exact(void **state)
{
    static const struct {
        const char *before, *after;
        size_t most;
        const char *beyond;
    } limits[] = {
        {"GET /", " HTTP/1.1\r\nHost: h\r\n\r\n", 8192 - sizeof "GET / HTTP/1.1" + 1, "414 closed"},
        {GET "A: ", "\r\n\r\n", 65536 - sizeof "Host: h\r\nA: \r\n" + 1, "431 closed"},
        {CHUNKED "0\r\nA: ", "\r\n\r\n", 16384 - sizeof "A: \r\n" + 1, "POST /@h!too long431 closed"},
        {CHUNKED "0;", "\r\n\r\n", 16384 - sizeof "0;\r\n" + 1, "POST /@h!too long413 closed"},
    };
    static char filler[65536], text[70000];
    memset(filler, 'a', sizeof filler);
    for (size_t i = 0; i < COUNT_OF(limits) * 4; i++) {
        size_t row = i / 4, over = i % 2, step = i % 4 < 2 ? sizeof text : 61;
        snprintf(text, sizeof text, "%s%.*s%s", limits[row].before, (int)(limits[row].most + over), filler,
                 limits[row].after);
        weir_bytes input = weir_bytes_of_text(text);
        const char *outcome = serve(&input, step, step);
        assert_string_equal(over ? outcome : outcome + strlen(outcome) - 3,
                            over ? limits[row].beyond : "200");
    }
}

static void any_number_of_fields_fits(void **state)
{
    weir_buf input = {0};
    weir_buf_append_text(&input, "GET / HTTP/1.1\r\nX: first\r\n");
    for (int i = 0; i < 10000; i++)
        weir_buf_append_text(&input, "a:\r\n");
    weir_buf_append_text(&input, "Host: h\r\nX: last\r\n\r\n");
    assert_string_equal(serve(&input.bytes, SIZE_MAX, 0), "GET /@h X=first X=last;200");
    assert_string_equal(serve(&input.bytes, 7, 333), "GET /@h X=first X=last;200");
    weir_buf_release(&input);
}

static void input_that_stops_is_refused(void **state)
{
    static const struct {
        const char *input, *at_end;
        uint64_t timeout_ms;
        const char *at_timeout;
    } stops[] = {
        {"", " closed", 120000, " closed"},
        {GET "\r\n\r\n", "GET /@h;200 closed", 120000, "GET /@h;200 closed"},
        {GET, "400 closed", 30000, "408 closed"},
        {POST "Content-Length: 2\r\n\r\na", "POST /@h[a]!cut short400 closed", 60000,
         "POST /@h[a]!connection timed out408 closed"},
        {CHUNKED "0\r\n", "POST /@h!cut short400 closed", 60000, "POST /@h!connection timed out408 closed"},
    };
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        open_server(NULL);
        wire_feed(stops[i].input);
        weir_embedded_end_input(wire.embedded);
        assert_string_equal(server_outcome(), stops[i].at_end);

        open_server(NULL);
        wire_feed(stops[i].input);
        weir_embedded_take_output(wire.embedded, &wire.output); /* Until it has gone, no wait begins. */
        weir_embedded_advance(wire.embedded, stops[i].timeout_ms - 1);
        assert_true(weir_channel_is_open(wire.channel));
        weir_embedded_advance(wire.embedded, 1);
        assert_string_equal(server_outcome(), stops[i].at_timeout);
    }
}

static void a_trickle_prolongs_a_body_but_not_a_head(void **state)
{
    open_server(&WEIR_HTTP_CODEC(.head_timeout_ms = 100, .body_timeout_ms = 100));
    wire_feed(POST "Content-Length: 3\r\n\r\n");
    for (const char *const *read = (const char *[]){"a", "b", "c", "G", "E", NULL}; *read; read++) {
        weir_embedded_advance(wire.embedded, 90);
        wire_feed(*read);
    }
    weir_embedded_advance(wire.embedded, 10);
    assert_string_equal(server_outcome(), "POST /@h[abc];200 408 closed");
}

static void a_pause_stops_the_body_and_its_clock(void **state)
{
    open_server(NULL);
    wire_feed(CHUNKED);
    weir_ctx_pause(wire.ctx);
    wire_feed("1\r\na\r\n0\r\n\r\n");
    weir_embedded_advance(wire.embedded, 600000);
    assert_string_equal(server_outcome(), "POST /@h");
    weir_ctx_resume(wire.ctx);
    assert_string_equal(server_outcome(), "[a];200");
}

#define OK "HTTP/1.1 200 OK\r\n"
#define REFUSED "!protocol error closed"

/* "$" in place of the last byte of the input ends it there. */
static const struct response_case {
    const char *name, *method, *input, *outcome;
} responses[] = {
    {"4 any reason", "GET", "HTTP/1.1 599 a\tb \xff\r\nContent-Length: 0\r\n\r\n", "(599 a\tb \xff);"},
    {"4 no reason", "GET", "HTTP/1.1 204 \r\n\r\n", "(204 );"},
    {"4 no reason and no space", "GET", "HTTP/1.1 204\n\n", "(204 );"},
    {"4 two digits", "GET", "HTTP/1.1 20 OK\r\n\r\n", REFUSED},
    {"4 four digits", "GET", "HTTP/1.1 2000 OK\r\n\r\n", REFUSED},
    {"4 not HTTP", "GET", "SSH-2.0-OpenSSH\r\n", REFUSED},
    {"4 more spaces", "GET", "HTTP/1.1   204 N\r\n\r\n", "(204 N);"},
    {"4 no space", "GET", "HTTP/1.1204 N\r\n\r\n", REFUSED},
    {"4 only spaces", "GET", "HTTP/1.1     \r\n\r\n", REFUSED},
    {"5.1 space before a colon", "GET", OK "X \t : a\r\n b\r\nContent-Length : 1\r\n\r\nc",
     "(200 OK) X=a b[c];"},
    {"5.1 space that would hide a length", "GET", OK "Content-Length : 1\r\nContent-Length: 2\r\n\r\n",
     REFUSED},
    {"5.1 space in a name", "GET", OK "X  Y: a\r\n\r\n", REFUSED},
    {"5.1 space and no colon", "GET", OK "X \r\n\r\n", REFUSED},
    {"5.2 folded lines", "GET", OK "X: a \r\n b\n\t\r\n\tc\r\nX-Y:\r\n d\r\nContent-Length:\r\n 1\r\n\r\ne",
     "(200 OK) X=a b c X-Y=d[e];"},
    {"5.2 a folded trailer", "GET", OK "Transfer-Encoding: chunked\r\n\r\n0\r\nX: a\r\n b\r\n\r\n",
     "(200 OK) X=a b;"},
    {"5.2 a fold that would hide a field", "GET",
     OK "Content-Length: 0\r\nX: a\r\n Content-Length: 1\r\n\r\n", "(200 OK) X=a Content-Length: 1;"},
    {"5.2 a fold with nothing before it", "GET", OK " X: a\r\n\r\n", REFUSED},
    {"6.1 length and coding", "GET", OK "Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n", REFUSED},
    {"6.3 HEAD", "HEAD", OK "Content-Length: 5\r\n\r\n", "(200 OK);"},
    {"6.3 HEAD, chunked", "HEAD", OK "Transfer-Encoding: chunked\r\n\r\n", "(200 OK);"},
    {"6.3 204", "GET", "HTTP/1.1 204 N\r\nContent-Length: 5\r\n\r\n", "(204 N);"},
    {"6.3 304", "GET", "HTTP/1.1 304 N\r\nContent-Length: 5\r\n\r\n", "(304 N);"},
    {"6.3 tunnel", "CONNECT", OK "Content-Length: 1\r\n\r\nraw", "(200 OK)[raw]"},
    {"6.3 tunnel refused", "CONNECT", "HTTP/1.1 403 F\r\nContent-Length: 1\r\n\r\na", "(403 F)[a];"},
    {"6.3 counted", "GET", OK "X: 1\r\nContent-Length: 2\r\n\r\nab", "(200 OK) X=1[ab];"},
    {"6.3 unequal lengths", "GET", OK "Content-Length: 2, 3\r\n\r\n", REFUSED},
    {"6.3 until close", "GET", OK "\r\nabc$", "(200 OK)[abc]; closed"},
    {"6.3 more than was asked for", "GET", OK "Content-Length: 1\r\n\r\nab", "(200 OK)[a];" REFUSED},
    {"7.1 chunks and trailers", "GET", OK "Transfer-Encoding: chunked\r\n\r\n1;e\r\na\r\n0\r\nX: 1\r\n\r\n",
     "(200 OK)[a] X=1;"},
    {"8 no answer", "GET", "$", "!cut short closed"},
    {"8 half a head", "GET", OK "$", "!cut short closed"},
    {"8 half a body", "GET", OK "Content-Length: 2\r\n\r\na$", "(200 OK)[a]!cut short closed"},
    {"8 no last chunk", "GET", OK "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n$",
     "(200 OK)[a]!cut short closed"},
    {"9.3 1.0", "GET", "HTTP/1.0 204 N\r\n\r\n", "(204 N); closed"},
    {"9.3 1.0 with keep-alive", "GET", "HTTP/1.0 204 N\r\nConnection: keep-alive\r\n\r\n", "(204 N);"},
    {"9.6 close", "GET", OK "Connection: close\r\nContent-Length: 1\r\n\r\nab", "(200 OK)[a]; closed"},
    {"9110 7.8 an upgrade not offered", "GET", "HTTP/1.1 101 S\r\n\r\n", REFUSED},
    {"9110 15.2 interim", "HEAD",
     "HTTP/1.1 100 C\r\n\r\nHTTP/1.1 103 E\r\nX: 1\r\n\r\n" OK "Content-Length: 1\r\n\r\n",
     "(100 C)(103 E) X=1(200 OK);"},
};

static const char *receive(const void *arg, size_t first, size_t step)
{
    static char text[256];
    const struct response_case *row = arg;
    wire_open(weir_http_client_codec(NULL));
    weir_http_request request =
        WEIR_HTTP_REQUEST(.method = weir_bytes_of_text(row->method), .authority = TEXT("h"));
    assert_int_equal(weir_ctx_write(wire.ctx, weir_msg_of(&weir_http_whole_request_type, &request)), 0);
    wire_feed_split(weir_bytes_of(row->input, strcspn(row->input, "$")), first, step);
    if (strchr(row->input, '$'))
        weir_embedded_end_input(wire.embedded);
    bool closed = wire_is_closed();
    snprintf(text, sizeof text, "%s%s", wire_journal(), closed ? " closed" : "");
    return text;
}

static void responses_conform(void **state)
{
    for (const struct response_case *row = responses; row < responses + COUNT_OF(responses); row++)
        wire_expect_any_split(row->name, row, strlen(row->input), receive, row->outcome);
}

/* Long text is scanned with vector instructions, and short text a byte at a time. Both must agree with the
 * grammar on every byte, wherever it lies. */
static void every_byte_has_its_class_at_every_place(void **state)
{
    for (int byte = 0; byte < 256; byte++) {
        bool is_value = byte == '\t' || (byte >= ' ' && byte != 0x7f);
        bool is_token = byte > ' ' && byte < 0x7f && !strchr("\"(),/:;<=>?@[\\]{}", byte);
        for (size_t len = 1; len <= 70; len++) {
            for (size_t place = 0; place < len; place++) {
                char url[96] = "http://h/", *filler = url + strlen(url);
                memset(filler, 'a', len + 1);
                filler[place] = (char)byte;
                weir_bytes text = weir_bytes_of(filler, len);
                weir_http_url parsed;
                if (weir_http_is_field_value(&text) != is_value || weir_http_is_token(&text) != is_token ||
                    (byte && !weir_http_url_parse(url, &parsed, NULL) != (byte > ' ' && byte != 0x7f)))
                    fail_msg("byte %d at %zu of %zu", byte, place, len);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wire_test(requests_conform),
        wire_test(limits_are_exact),
        wire_test(any_number_of_fields_fits),
        wire_test(input_that_stops_is_refused),
        wire_test(a_trickle_prolongs_a_body_but_not_a_head),
        wire_test(a_pause_stops_the_body_and_its_clock),
        wire_test(responses_conform),
        cmocka_unit_test(every_byte_has_its_class_at_every_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
