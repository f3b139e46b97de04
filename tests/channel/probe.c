/* probe.c: see probe.h. */
#include "probe.h"

#include <stdio.h>

static char journal[4096], listed[256], trigger[64];
static probe_reaction *pending_reaction;

void journal_start(const char *hooks)
{
    snprintf(listed, sizeof listed, " %s ", hooks);
    journal[0] = '\0';
    pending_reaction = NULL;
}

void journal_note(const char *format, ...)
{
    char entry[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry, sizeof entry, format, arguments);
    va_end(arguments);
    size_t len = strlen(journal);
    snprintf(journal + len, sizeof journal - len, "%s%s", len ? " " : "", entry);
}

void journal_check(const char *expected)
{
    assert_string_equal(journal, expected);
    journal[0] = '\0';
}

void journal_expect(const char *expected)
{
    turn_until(strlen(journal) >= strlen(expected) || strncmp(journal, expected, strlen(journal)) != 0);
    journal_check(expected);
}

void probe_on(const char *what, probe_reaction *reaction)
{
    snprintf(trigger, sizeof trigger, "%s", what);
    pending_reaction = reaction;
}

static int note_with(weir_ctx *ctx, const char *hook, weir_bytes detail)
{
    char word[64], what[64];
    snprintf(word, sizeof word, " %s ", hook);
    snprintf(what, sizeof what, "%s.%s", weir_ctx_name(ctx), hook);
    if (strstr(listed, word))
        journal_note(detail.len ? "%s(%.*s)" : "%s", what, (int)detail.len, detail.data);
    probe_reaction *reaction = strcmp(what, trigger) == 0 ? pending_reaction : NULL;
    if (!reaction)
        return 0;
    pending_reaction = NULL;
    return reaction(ctx);
}

static int note(weir_ctx *ctx, const char *hook)
{
    return note_with(ctx, hook, weir_bytes_of_text(NULL));
}

static weir_bytes describe(weir_msg msg)
{
    return weir_msg_bytes(msg) ? *weir_msg_bytes(msg) : weir_bytes_of_text(msg.type->name);
}

/* clang-format off */
#define NOTICE(hook) \
    static int on_##hook(weir_ctx *ctx) { return note(ctx, #hook); }
#define LAST_NOTICE(hook) \
    static void on_##hook(weir_ctx *ctx) { note(ctx, #hook); }
#define PASSES(hook, pass) \
    static int on_##hook(weir_ctx *ctx) { int err = note(ctx, #hook); return err ? err : pass(ctx); }
#define PASSES_MSG(hook, pass) \
    static int on_##hook(weir_ctx *ctx, weir_msg msg) \
    { int err = note_with(ctx, #hook, describe(msg)); return err ? err : pass(ctx, msg); }

NOTICE(added) NOTICE(active) NOTICE(read_complete) NOTICE(writability) NOTICE(resume) NOTICE(timer)
LAST_NOTICE(inactive) LAST_NOTICE(removed)
PASSES(input_end, weir_ctx_fire_input_end)
PASSES(flush, weir_ctx_flush) PASSES(shutdown, weir_ctx_shutdown) PASSES(close, weir_ctx_close)
PASSES_MSG(read, weir_ctx_fire_read) PASSES_MSG(event, weir_ctx_fire_event) PASSES_MSG(write, weir_ctx_write)

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    int err = note_with(ctx, "error", weir_bytes_of_text(error->message));
    return err ? err : weir_ctx_fire_error(ctx, error);
}
/* clang-format on */

const weir_handler probe_handler =
    WEIR_HANDLER(.name = "probe", .added = on_added, .active = on_active, .read_complete = on_read_complete,
                 .writability = on_writability, .resume = on_resume, .timer = on_timer,
                 .inactive = on_inactive, .removed = on_removed, .read = on_read, .input_end = on_input_end,
                 .event = on_event, .error = on_error, .write = on_write, .flush = on_flush,
                 .shutdown = on_shutdown, .close = on_close);

weir_stage probe(const char *name)
{
    return weir_stage_named(name, weir_stage_of(&probe_handler, NULL));
}

weir_ctx *find(const char *name)
{
    return weir_pipeline_find(rig.channel, name);
}

int write_text(const char *text)
{
    weir_bytes bytes = weir_bytes_of_text(text);
    return weir_channel_write(rig.channel, weir_msg_of_bytes(&bytes));
}
