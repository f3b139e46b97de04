/* frames.c: runs bytes through a stock codec in an embedded channel, and prints what comes out.
 *
 *     $ printf 'line:max=4\t68690d 0a746f6f6c6f6e67\n' | frames
 *     f:6869 e:too-long
 *
 * tests/codec/frames.md describes the lines. A setting that is left out takes the codec's default. */
#include "common/flags.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <weir/weir.h>

enum { MAX_SETTINGS = 16, MAX_DELIMITERS = 64 };
#define SPACES " \t\r\n"

/* The first fault is kept in `error`, so that settings can be read without a check for each. */
struct spec {
    const char *codec;
    struct setting {
        char *name, *value;
        bool used;
    } settings[MAX_SETTINGS];
    size_t count;
    weir_error error;
};

WEIR_PRINTF(2, 3) static int reject(struct spec *spec, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!spec->error.code)
        weir_error_vset(&spec->error, WEIR_EINVAL, format, arguments);
    va_end(arguments);
    return WEIR_EINVAL;
}

static char *trim(char *text)
{
    text += strspn(text, SPACES);
    for (size_t len = strlen(text); len && strchr(SPACES, text[len - 1]);)
        text[--len] = '\0';
    return text;
}

static void parse_spec(struct spec *spec, char *text)
{
    spec->codec = trim(strsep(&text, ":"));
    for (char *value; (value = strsep(&text, ","));) {
        char *name = trim(strsep(&value, "="));
        if (value && spec->count < MAX_SETTINGS)
            spec->settings[spec->count++] = (struct setting){.name = name, .value = trim(value)};
        else if (value || *name)
            reject(spec, "'%s' is not one of a few settings of the form NAME=VALUE", name);
    }
}

static char *text_of(struct spec *spec, const char *name)
{
    for (struct setting *setting = spec->settings; setting < spec->settings + spec->count; setting++) {
        if (strcasecmp(setting->name, name) == 0) {
            setting->used = true;
            return setting->value;
        }
    }
    return NULL;
}

static int64_t number_of(struct spec *spec, const char *name, int64_t least, int64_t most, int64_t usual)
{
    char *text = text_of(spec, name), *end;
    if (!text)
        return usual;
    errno = 0;
    int64_t number = strtoll(text, &end, 10);
    if (!errno && end != text && !*end && number >= least && number <= most)
        return number;
    reject(spec, "%s is '%s', not a number from %" PRId64 " to %" PRId64, name, text, least, most);
    return usual;
}

static size_t size_of(struct spec *spec, const char *name, int64_t least)
{
    return (size_t)number_of(spec, name, least, INT64_MAX, 0);
}

static bool flag_of(struct spec *spec, const char *name, bool usual)
{
    return number_of(spec, name, 0, 1, usual);
}

static bool is_little_endian(struct spec *spec)
{
    const char *order = text_of(spec, "order");
    if (order && strcasecmp(order, "le") != 0 && strcasecmp(order, "be") != 0)
        reject(spec, "order is '%s', not be or le", order);
    return order && strcasecmp(order, "le") == 0;
}

/* Decodes in place. */
static weir_bytes parse_hex(struct spec *spec, char *text)
{
    size_t digits = strcmp(text, "-") == 0 ? 0 : strlen(text);
    if (digits % 2 || strspn(text, "0123456789abcdefABCDEF") != digits) {
        reject(spec, "'%.40s' is not pairs of hex digits", text);
        digits = 0;
    }
    for (size_t i = 0; i < digits; i += 2)
        text[i / 2] = (char)strtoul((char[]){text[i], text[i + 1], '\0'}, NULL, 16);
    return weir_bytes_of(text, digits / 2);
}

static int add_fixed(weir_channel *channel, struct spec *spec)
{
    return weir_pipeline_add(channel,
                             weir_fixed_decoder(&WEIR_FIXED(.frame_bytes = size_of(spec, "size", 1))));
}

static int add_line(weir_channel *channel, struct spec *spec)
{
    return weir_pipeline_add(
        channel, weir_line_decoder(&WEIR_LINE(.max_bytes = size_of(spec, "max", 1),
                                              .keep_ending = !flag_of(spec, "strip", true),
                                              .report_at_end = !flag_of(spec, "failfast", true))));
}

static int add_delimiter(weir_channel *channel, struct spec *spec)
{
    weir_bytes delimiters[MAX_DELIMITERS];
    size_t count = 0;
    for (char *list = text_of(spec, "delims"); list; count++) {
        if (count == MAX_DELIMITERS)
            return reject(spec, "there are over %d delims", MAX_DELIMITERS);
        delimiters[count] = parse_hex(spec, trim(strsep(&list, "/")));
    }
    weir_delimiter_options options =
        WEIR_DELIMITER(.delimiters = delimiters, .count = count, .max_bytes = size_of(spec, "max", 1),
                       .keep_delimiter = !flag_of(spec, "strip", true),
                       .report_at_end = !flag_of(spec, "failfast", true));
    return weir_pipeline_add(channel, weir_delimiter_decoder(&options));
}

static int add_length(weir_channel *channel, struct spec *spec)
{
    weir_length_decoder_options options =
        WEIR_LENGTH_DECODER(.max_bytes = size_of(spec, "max", 1), .offset_bytes = size_of(spec, "offset", 0),
                            .field_bytes = size_of(spec, "size", 1),
                            .adjust_bytes = number_of(spec, "adjust", INT64_MIN, INT64_MAX, 0),
                            .strip_bytes = size_of(spec, "strip", 0), .little_endian = is_little_endian(spec),
                            .report_at_end = !flag_of(spec, "failfast", true));
    return weir_pipeline_add(channel, weir_length_decoder(&options));
}

static int add_varint(weir_channel *channel, struct spec *spec)
{
    return weir_pipeline_add(channel,
                             weir_varint_decoder(&WEIR_VARINT_DECODER(.max_bytes = size_of(spec, "max", 1))));
}

static int add_prepender(weir_channel *channel, struct spec *spec)
{
    weir_length_prepender_options options =
        WEIR_LENGTH_PREPENDER(.field_bytes = size_of(spec, "size", 1),
                              .adjust_bytes = number_of(spec, "adjust", INT64_MIN, INT64_MAX, 0),
                              .inclusive = flag_of(spec, "inclusive", false),
                              .little_endian = is_little_endian(spec));
    return weir_pipeline_add(channel, weir_length_prepender(&options));
}

/* Events are printed by a handler after the codec, which sees frames and errors in their true order. */
struct printer {
    weir_buf line;
    int status;
    bool saw_corrupt;
};

static int print_frame(struct printer *printer, const weir_bytes *frame)
{
    int err = weir_buf_append_text(&printer->line, " f:");
    for (size_t i = 0; i < frame->len && !err; i++) {
        const char digits[] = "0123456789abcdef",
                   pair[] = {digits[frame->data[i] >> 4], digits[frame->data[i] & 15]};
        err = weir_buf_append(&printer->line, pair, sizeof pair);
    }
    return err;
}

static void print_error(struct printer *printer, int code)
{
    printer->saw_corrupt |= code == WEIR_EPROTO;
    if (code == WEIR_ETOOLONG || code == WEIR_EPROTO)
        code = weir_buf_append_text(&printer->line, code == WEIR_EPROTO ? " e:corrupt" : " e:too-long");
    if (code)
        printer->status = code;
}

static int on_frame(weir_ctx *ctx, weir_msg msg)
{
    return print_frame(weir_ctx_arg(ctx), weir_msg_bytes(msg));
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    print_error(weir_ctx_arg(ctx), error->code);
    return 0;
}

struct job {
    struct spec spec;
    struct printer printer;
    bool encodes;
};

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler print = WEIR_HANDLER(.name = "print", .read = on_frame, .error = on_error);
    static const struct codec {
        const char *name;
        int (*add)(weir_channel *channel, struct spec *spec);
    } codecs[] = {{"fixed", add_fixed},
                  {"line", add_line},
                  {"delimiter", add_delimiter},
                  {"length", add_length},
                  {"varint", add_varint},
                  {"prepend", add_prepender},
                  {0}};
    struct job *job = arg;
    struct spec *spec = &job->spec;
    const struct codec *codec = codecs;
    while (codec->name && strcasecmp(codec->name, spec->codec) != 0)
        codec++;
    if (!codec->name)
        return reject(spec, "'%s' is not fixed, line, delimiter, length, varint or prepend", spec->codec);
    job->encodes = codec->add == add_prepender;
    int err = codec->add(channel, spec);
    for (size_t i = 0; i < spec->count; i++)
        if (!spec->settings[i].used)
            return reject(spec, "the setting '%s' is unknown or repeated", spec->settings[i].name);
    return err ? err : weir_pipeline_add(channel, weir_stage_of(&print, &job->printer));
}

static int encode(weir_embedded *embedded, struct printer *printer, const weir_bytes *message)
{
    weir_buf frame = {0};
    int err = weir_channel_write(weir_embedded_channel(embedded), weir_msg_of_bytes(message));
    if (!err)
        err = weir_embedded_take_output(embedded, &frame);
    if (!err)
        err = print_frame(printer, &frame.bytes);
    weir_buf_release(&frame);
    return err;
}

/* Prints the line's events. Columns after the second are ignored, so a file of vectors can be the input. */
static int run_line(char *line, weir_error *error)
{
    struct job job = {0};
    weir_embedded *embedded = NULL;
    parse_spec(&job.spec, strsep(&line, "\t"));
    if (!line)
        reject(&job.spec, "a tab must come between SPEC and INPUT");
    int err = weir_embedded_new(&WEIR_EMBEDDED(.setup = setup, .arg = &job), &embedded, error);

    char *input = strsep(&line, "\t");
    for (char *word; !err && !job.spec.error.code && (word = strsep(&input, SPACES));) {
        /* A decoder falls silent after a corrupt frame. An encoder would go on, so its case ends there. */
        if (!*word || (job.encodes && job.printer.saw_corrupt))
            continue;
        weir_bytes chunk = parse_hex(&job.spec, word);
        print_error(&job.printer, job.encodes ? encode(embedded, &job.printer, &chunk)
                                              : weir_embedded_feed(embedded, weir_msg_of_bytes(&chunk)));
    }
    weir_embedded_free(embedded);

    if (job.spec.error.code)
        err = (*error = job.spec.error).code;
    else if (job.printer.status)
        err = weir_error_set(error, job.printer.status, "run the codec");
    weir_bytes events = job.printer.line.bytes.len ? job.printer.line.bytes : weir_bytes_of_text(" -");
    if (!err) {
        fwrite(events.data + 1, 1, events.len - 1, stdout);
        putchar('\n');
        fflush(stdout);
    }
    weir_buf_release(&job.printer.line);
    return err;
}

int main(int argc, char **argv)
{
    static const struct flag no_flags[] = {{0}};
    flags_parse(
        argc, argv,
        &(struct command){"Reads lines of SPEC<TAB>INPUT, such as 'line:max=8<TAB>6869 0d0a', and prints "
                          "what the codec makes of each.",
                          .flags = no_flags});
    char *line = NULL;
    size_t capacity = 0;
    int status = 0;
    for (size_t number = 1; !status && getline(&line, &capacity, stdin) > 0; number++) {
        weir_error error;
        if (line[strspn(line, SPACES)] && run_line(line, &error)) {
            fprintf(stderr, "line %zu: %s\n", number, error.message);
            status = 1;
        }
    }
    free(line);
    return status;
}
