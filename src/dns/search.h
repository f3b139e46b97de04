/* search.h: the search list, and the other settings of resolv.conf that the newer c-ares does not give out.
 */
#ifndef DNS_SEARCH_H
#define DNS_SEARCH_H

#include <stdbool.h>
#include <stddef.h>

/* A full name has up to 253 characters, its final dot and a NUL. */
enum { FULL_NAME_BYTES = 255, MAX_SEARCH_DOMAINS = 32 };

struct search {
    size_t ndots; /* a name with this many dots is tried as it is before the domains, and not after */
    bool rotates; /* look-ups begin at each server in turn */
    size_t count;
    char domains[MAX_SEARCH_DOMAINS][FULL_NAME_BYTES];
};

/* Reads the file, LOCALDOMAIN, RES_OPTIONS and the host's name, as resolv.conf(5) describes. */
void search_read(struct search *search, const char *path);

/* Writes the next full name that `name` may mean, or returns false. `*position` starts as 0. */
bool search_next(const struct search *search, const char *name, size_t *position, char full[FULL_NAME_BYTES]);

#endif
