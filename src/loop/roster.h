/* roster.h: the process's groups and executors, each under a label of its own, for the metrics to find. */
#ifndef LOOP_ROSTER_H
#define LOOP_ROSTER_H

#include "base/list.h"

enum roster_kind { ROSTER_GROUPS, ROSTER_EXECUTORS };

/* Starts as zero. */
struct roster_entry {
    struct list link;
    char *label; /* NULL unless it is listed */
};

/* Lists the entry as `name`, or as NAME#N if that is taken. Returns 0 or WEIR_ENOMEM. */
int roster_add(enum roster_kind kind, struct roster_entry *entry, const char *name);

/* Does nothing to an entry that is not listed. */
void roster_remove(struct roster_entry *entry);

/* While the lock is held, no entry comes or goes. */
void roster_lock(void);
void roster_unlock(void);
struct list *roster_list(enum roster_kind kind);

#endif
