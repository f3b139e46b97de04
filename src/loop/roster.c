/* roster.c: two lists behind one lock, which only making, freeing and reading metrics take. */
#include "loop/roster.h"

#include "support/util.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <weir/base/error.h>
#include <weir/base/memory.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct list lists[] = {
    [ROSTER_GROUPS] = {&lists[ROSTER_GROUPS], &lists[ROSTER_GROUPS]},
    [ROSTER_EXECUTORS] = {&lists[ROSTER_EXECUTORS], &lists[ROSTER_EXECUTORS]},
};

void roster_lock(void)
{
    pthread_mutex_lock(&lock);
}

void roster_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

struct list *roster_list(enum roster_kind kind)
{
    return &lists[kind];
}

static bool is_taken(enum roster_kind kind, const char *label)
{
    LIST_FOR_EACH (node, &lists[kind])
        if (strcmp(CONTAINER_OF(node, struct roster_entry, link)->label, label) == 0)
            return true;
    return false;
}

int roster_add(enum roster_kind kind, struct roster_entry *entry, const char *name)
{
    size_t size = strlen(name) + sizeof "#4294967295";
    char *label = weir_malloc(size);
    if (!label)
        return WEIR_ENOMEM;
    snprintf(label, size, "%s", name);
    roster_lock();
    for (unsigned number = 2; is_taken(kind, label); number++)
        snprintf(label, size, "%s#%u", name, number);
    entry->label = label;
    list_append(&lists[kind], &entry->link);
    roster_unlock();
    return 0;
}

void roster_remove(struct roster_entry *entry)
{
    if (!entry->label)
        return;
    roster_lock();
    list_remove(&entry->link);
    roster_unlock();
    weir_free(entry->label);
    entry->label = NULL;
}
