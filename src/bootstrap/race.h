/* race.h: turns a target into one connected socket. Everything here is for the target's loop. */
#ifndef BOOTSTRAP_RACE_H
#define BOOTSTRAP_RACE_H

#include "bootstrap/target.h"

struct race;

/* Gives `fd` away, which is connected to `peer`; or gives a worded error. The race is gone afterwards. */
typedef void race_done(void *arg, int fd, const weir_address *peer, const weir_error *error);

/* `target` must last until `done` runs, which is never inside this call, or the race is abandoned. */
int race_start(const struct target *target, race_done *done, void *arg, struct race **race);

/* Ends the race without calling `done`. `error` gets `code`, with how far the race had come. */
void race_abandon(struct race *race, int code, weir_error *error);

#endif
