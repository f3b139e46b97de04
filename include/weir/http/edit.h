/* edit.h: sets, adds and drops the fields of a list, as a handler does to a head that it passes on.
 *
 * Thread: any, one at a time. */
#ifndef WEIR_HTTP_EDIT_H
#define WEIR_HTTP_EDIT_H

#include <weir/http/fields.h>

WEIR_BEGIN_DECLS

/**
 * Begin with `weir_http_edit edit = {.fields = head->fields};`. The first change copies the list, so the
 * original stays as it is.
 *
 * Ownership: only weir_http_edit_printf copies text; any other must outlast `fields`. The memory is the
 *            default pool's. End with weir_http_edit_release.
 */
typedef struct weir_http_edit {
    weir_http_fields fields WEIR_ZERO;
    weir_block *copy WEIR_ZERO;  /**< Private. */
    weir_block *texts WEIR_ZERO; /**< Private. */
} weir_http_edit;

/* Each of these returns 0, or WEIR_ENOMEM with nothing changed. Those that set or drop a name take it in
 * any letter case, and with any mark for a hyphen: CGI would read X_User or X.User as X-User. */

/** Adds a field at the end. */
int weir_http_edit_add(weir_http_edit *edit, weir_http_field field);

/** Puts `field` in the place of the first of its name, or else at the end, and drops the others. */
int weir_http_edit_set(weir_http_edit *edit, weir_http_field field);

/** As weir_http_edit_set, with a formatted value that the edit keeps. */
int weir_http_edit_printf(weir_http_edit *edit, const char *name, const char *format, ...) WEIR_PRINTF(3, 4);

/** Drops every field called `name`. */
int weir_http_edit_drop(weir_http_edit *edit, const char *name);

/** Frees the copy, and empties the list. */
void weir_http_edit_release(weir_http_edit *edit);

WEIR_END_DECLS
#endif
