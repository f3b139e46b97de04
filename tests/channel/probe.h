/* probe.h: a handler that passes everything on, and notes its hooks in a journal: "A.read(hi) B.read(hi)". */
#ifndef TESTS_CHANNEL_PROBE_H
#define TESTS_CHANNEL_PROBE_H

#include "rig.h"

/* Runs before the probe passes an event on. Anything but 0 is the hook's result, in place of that. */
typedef int probe_reaction(weir_ctx *ctx);

extern const weir_handler probe_handler;
weir_stage probe(const char *name);

/* Sets what happens the next time that `what`, such as "A.read", is noted. */
void probe_on(const char *what, probe_reaction *reaction);

/* Empties the journal, and limits it to the hooks that are listed, such as "read error". */
void journal_start(const char *hooks);
void journal_note(const char *format, ...) WEIR_PRINTF(1, 2);

/* Both empty the journal after comparing it. The second first turns the loop until it is long enough. */
void journal_check(const char *expected);
void journal_expect(const char *expected);

weir_ctx *find(const char *name);
int write_text(const char *text); /* from the tail */

#endif
