/* decode.c: times a decoder in an embedded channel, and prints JSON. Decode.java does the same for Netty.
 * Usage: decode fixed|line|delimiter|length|varint|memchr PAYLOAD_BYTES MILLISECONDS [trickle] */
#include "memory/timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <weir/weir.h>

enum { READ_BYTES = 64 << 10 };

static const char *codec;
static size_t payload_bytes, frames_per_read, seen_bytes;
static bool trickles;
static weir_buf input;
static weir_embedded *embedded;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "decode: could not %s\n", what);
        exit(1);
    }
}

static bool is(const char *name)
{
    return strcmp(codec, name) == 0;
}

static void append_frame(void)
{
    uint8_t *payload = NULL;
    int err = is("length") || is("varint")
                  ? weir_buf_write_uint(&input, is("length") ? WEIR_BE32 : WEIR_VARINT, payload_bytes)
                  : 0;
    require(!err && !weir_buf_reserve(&input, payload_bytes, &payload), "make the input");
    for (size_t i = 0; i < payload_bytes; i++)
        payload[i] = (uint8_t)('a' + i % 26);
    weir_buf_commit(&input, payload_bytes);
    require(!weir_buf_append_text(&input, is("line") || is("memchr") ? "\r\n"
                                          : is("delimiter")          ? "$_"
                                                                     : ""),
            "make the input");
}

static int count(weir_ctx *ctx, weir_msg frame)
{
    seen_bytes += weir_msg_bytes(frame)->len;
    return 0;
}

static int add_decoder(weir_channel *channel)
{
    weir_bytes delimiter = weir_bytes_of_text("$_");
    size_t max = payload_bytes + 4;
    if (is("fixed"))
        return weir_pipeline_add(channel, weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = payload_bytes)));
    if (is("line"))
        return weir_pipeline_add(channel, weir_line_decoder(&WEIR_LINE(.max_bytes = max)));
    if (is("delimiter"))
        return weir_pipeline_add(
            channel,
            weir_delimiter_decoder(&WEIR_DELIMITER(.delimiters = &delimiter, .count = 1, .max_bytes = max)));
    if (is("length"))
        return weir_pipeline_add(
            channel, weir_length_decoder(&WEIR_LENGTH_DECODER(.max_bytes = max, .strip_bytes = 4)));
    return is("varint") ? weir_pipeline_add(channel, weir_varint_decoder(NULL)) : WEIR_EINVAL;
}

/* A decoder of one-byte frames in front makes the one under test see a read for each byte. */
static int setup(weir_channel *channel, void *arg)
{
    int err = trickles ? weir_pipeline_add(channel, weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = 1))) : 0;
    return err ? err : add_decoder(channel);
}

static void scan(void)
{
    const uint8_t *at = input.bytes.data, *end = at + input.bytes.len;
    use(at);
    for (const uint8_t *lf; (lf = memchr(at, '\n', (size_t)(end - at))); at = lf + 1)
        seen_bytes += (size_t)(lf - at) - 1;
}

/* CPU time, so that other work on the machine does not count. */
static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double ns_per_frame(double ms)
{
    size_t reads = 0;
    double end = now_ns() + ms * 1e6, start = cpu_ns();
    seen_bytes = 0;
    do {
        if (embedded)
            weir_embedded_feed(embedded, weir_msg_of_bytes(&input.bytes));
        else
            scan();
        reads++;
    } while (now_ns() < end);
    require(seen_bytes == reads * frames_per_read * payload_bytes, "find every frame");
    return (cpu_ns() - start) / (double)(reads * frames_per_read);
}

int main(int argc, char **argv)
{
    static const weir_handler counter = WEIR_HANDLER(.read = count);
    require(argc >= 4, "read the arguments");
    codec = argv[1];
    payload_bytes = strtoul(argv[2], NULL, 10);
    double ms = strtod(argv[3], NULL);
    trickles = argc > 4;
    for (; input.bytes.len < READ_BYTES; frames_per_read++)
        append_frame();
    if (!is("memchr"))
        require(!weir_embedded_new(&WEIR_EMBEDDED(.setup = setup, .handler = &counter), &embedded, NULL),
                "make the channel");

    ns_per_frame(ms);
    double ns = ns_per_frame(ms);
    printf("{\"ns_per_frame\": %f, \"million_frames_per_s\": %f, \"ns_per_byte\": %f}\n", ns, 1e3 / ns,
           ns / (double)payload_bytes);
    weir_embedded_free(embedded);
    weir_buf_release(&input);
    return 0;
}
