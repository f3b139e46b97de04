/* negotiate.h: chooses a type, coding or language by what a request accepts (RFC 9110 12.5). */
#ifndef WEIR_HTTP_NEGOTIATE_H
#define WEIR_HTTP_NEGOTIATE_H

#include <weir/base/error.h>
#include <weir/http/fields.h>

WEIR_BEGIN_DECLS

/**
 * Chooses the offer with the highest weight, and among equals the earliest. An offer has the weight of the
 * most exact item that covers it. Malformed items are ignored.
 *
 * `name` is "Accept", "Accept-Language", "Accept-Encoding", or another field that lists weighted tokens.
 * Without that field, every offer is acceptable. Codings differ: none is acceptable unless it is asked for,
 * but for "identity", which is the last choice unless it has a weight of its own.
 *
 * Thread:  any.
 * Returns: the offer's index, or WEIR_ENOENT if none is acceptable.
 */
int weir_http_negotiate(weir_http_fields fields, const char *name, const char *const *offers, size_t count);

WEIR_END_DECLS
#endif
