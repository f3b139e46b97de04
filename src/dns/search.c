/* search.c: see search.h. */
#include "dns/search.h"

#include "support/localhost.h"
#include "support/util.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SPACES " \t\r\n"

enum { MAX_NDOTS = 15 };

/* Moves `*text` to its next word, and returns the length of that. A comment ends the text. */
static size_t find_word(const char **text)
{
    *text += strspn(*text, SPACES);
    return **text == '#' || **text == ';' ? 0 : strcspn(*text, SPACES);
}

static bool word_is(const char *word, size_t len, const char *wanted)
{
    return len == strlen(wanted) && strncmp(word, wanted, len) == 0;
}

static void set_domains(struct search *search, const char *text)
{
    search->count = 0;
    for (size_t len; (len = find_word(&text)) && search->count < MAX_SEARCH_DOMAINS; text += len) {
        size_t kept = len - (text[len - 1] == '.');
        if (kept == 0 || kept >= FULL_NAME_BYTES)
            continue;
        char *domain = search->domains[search->count];
        *(char *)mempcpy(domain, text, kept) = '\0';
        search->count += !is_localhost(domain);
    }
}

static void set_options(struct search *search, const char *text)
{
    for (size_t len; (len = find_word(&text)); text += len) {
        if (strncmp(text, "ndots:", strlen("ndots:")) == 0)
            search->ndots = MIN(strtoul(text + strlen("ndots:"), NULL, 10), MAX_NDOTS);
        search->rotates |= word_is(text, len, "rotate");
    }
}

static void read_file(struct search *search, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        const char *key = line;
        size_t len = find_word(&key);
        if (word_is(key, len, "search") || word_is(key, len, "domain"))
            set_domains(search, key + len);
        else if (word_is(key, len, "options"))
            set_options(search, key + len);
    }
    free(line);
    fclose(file);
}

void search_read(struct search *search, const char *path)
{
    char host[FULL_NAME_BYTES] = "";
    *search = (struct search){.ndots = 1};
    gethostname(host, sizeof host - 1);
    const char *dot = strchr(host, '.'), *domains = getenv("LOCALDOMAIN"), *options = getenv("RES_OPTIONS");
    if (dot)
        set_domains(search, dot + 1);
    read_file(search, path);
    if (domains)
        set_domains(search, domains);
    if (options)
        set_options(search, options);
}

bool search_next(const struct search *search, const char *name, size_t *position, char full[FULL_NAME_BYTES])
{
    size_t len = 0, dots = 0;
    for (; name[len]; len++)
        dots += name[len] == '.';
    bool is_absolute = len && name[len - 1] == '.';
    size_t domains = is_absolute ? 0 : search->count, as_it_is = dots >= search->ndots ? 0 : domains;
    while (*position <= domains) {
        size_t at = (*position)++;
        int written = at == as_it_is ? snprintf(full, FULL_NAME_BYTES, "%s%s", name, is_absolute ? "" : ".")
                                     : snprintf(full, FULL_NAME_BYTES, "%s.%s.", name,
                                                search->domains[at - (at > as_it_is)]);
        if (written < FULL_NAME_BYTES)
            return true;
    }
    return false;
}
