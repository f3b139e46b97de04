/* load.c: takes a set's members from a file. */
#include "http/proxy/upstreams.h"

#include <weir/buffer/file.h>

enum { MOST_FILE_BYTES = 1 << 20 };

/* Appends all of a file, and a terminator. */
static int read_file(const char *path, weir_buf *text, weir_error *error)
{
    weir_file *file;
    int err = weir_file_open(path, &file, error);
    if (err)
        return err;
    weir_file_range range = weir_file_whole(file);
    err = range.len > MOST_FILE_BYTES ? WEIR_ETOOLONG : weir_file_range_read(&range, MOST_FILE_BYTES, text);
    weir_file_release(file);
    if (!err)
        err = weir_buf_append(text, "", 1);
    return err ? weir_error_set(error, err, "read %s", path) : 0;
}

/* Some editors begin a file with a byte order mark. */
static void blank_comments(char *text)
{
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        memset(text, ' ', 3);
    for (char *comment = text; (comment = strchr(comment, '#'));)
        memset(comment, ' ', strcspn(comment, "\n"));
}

static int take_list(weir_http_upstreams *set, char *text, size_t len, weir_error *error)
{
    if (strlen(text) != len)
        return weir_error_set(error, WEIR_EINVAL, "it is not plain text");
    blank_comments(text);
    return http_members_count(text) ? weir_http_upstreams_set(set, text, error)
                                    : weir_error_set(error, WEIR_EINVAL, "it lists no upstream");
}

int weir_http_upstreams_load(weir_http_upstreams *set, const char *path, weir_error *error)
{
    weir_buf text = weir_buf_in(NULL);
    uint8_t *data;
    int err = read_file(path, &text, error);
    if (!err && (err = weir_buf_edit(&text, &data)) != 0)
        weir_error_set(error, err, "read %s", path);
    if (!err && (err = take_list(set, (char *)data, text.bytes.len - 1, error)) != 0 && error)
        weir_error_prefix(error, "%s", path);
    weir_buf_release(&text);
    return err;
}
