/* files.c: answers requests with the files under a root. */
#include "http/handlers.h"
#include "http/message/text.h"
#include "http/stages/conditions.h"
#include "http/stages/root.h"
#include "support/util.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <weir/base/memory.h>
#include <weir/channel/context.h>
#include <weir/http/files.h>
#include <weir/http/negotiate.h>
#include <weir/http/url.h>

/* Up to this, reading the file and sending it with its head costs less than a sendfile of its own. */
enum { SMALL_FILE_BYTES = 16 * 1024 };

struct weir_http_files {
    struct http_root *root;
    char *index, *cache_control;
    bool dot_files, precompressed;
};

/* The file that answers a request. */
struct found {
    const char *name; /* Under the root. */
    const char *type;
    const char *coding; /* NULL unless it is a compressed copy. */
    int fd;
    struct stat status;
};

/* Where to find a file that has given up its descriptor. */
struct file_name {
    struct http_directory *directory; /* in which it was found, so that a download outlasts a deploy */
    char text[];
};

int weir_http_files_new(const weir_http_files_options *given, weir_http_files **made, weir_error *error)
{
    weir_http_files_options options;
    if (weir_options_copy(&options, sizeof options, given) || !options.root)
        return weir_error_set(error, WEIR_EINVAL, "serving files needs a `root`, in WEIR_HTTP_FILES");
    weir_bytes cache_control = weir_bytes_of_text(options.cache_control);
    if (!weir_http_is_field_value(&cache_control))
        return weir_error_set(error, WEIR_EINVAL, "`cache_control` holds a control character");
    struct http_root *root;
    int err = http_root_new(options.root, &root);
    if (err)
        return weir_error_set(error, err, "open the root %s", options.root);

    weir_http_files *files = weir_malloc(sizeof *files);
    if (files)
        *files = (weir_http_files){root, weir_strdup(options.index ? options.index : "index.html"),
                                   weir_strdup(options.cache_control ? options.cache_control : ""),
                                   options.dot_files, options.precompressed};
    else
        http_root_free(root);
    if (!files || !files->index || !files->cache_control) {
        weir_http_files_free(files);
        return weir_error_set(error, WEIR_ENOMEM, "serve %s", options.root);
    }
    *made = files;
    return 0;
}

void weir_http_files_free(weir_http_files *files)
{
    if (!files)
        return;
    http_root_free(files->root);
    weir_free(files->index);
    weir_free(files->cache_control);
    weir_free(files);
}

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".htm", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".md", "text/markdown; charset=utf-8"},
        {".csv", "text/csv; charset=utf-8"},
        {".json", "application/json"},
        {".map", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".xml", "application/xml"},
        {".wasm", "application/wasm"},
        {".pdf", "application/pdf"},
        {".zip", "application/zip"},
        {".gz", "application/gzip"},
        {".tar", "application/x-tar"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".jpeg", "image/jpeg"},
        {".gif", "image/gif"},
        {".webp", "image/webp"},
        {".avif", "image/avif"},
        {".ico", "image/vnd.microsoft.icon"},
        {".woff", "font/woff"},
        {".woff2", "font/woff2"},
        {".ttf", "font/ttf"},
        {".otf", "font/otf"},
        {".mp3", "audio/mpeg"},
        {".ogg", "audio/ogg"},
        {".wav", "audio/wav"},
        {".mp4", "video/mp4"},
        {".webm", "video/webm"},
    };
    weir_bytes extension = weir_bytes_of_text(strrchr(name, '.'));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (weir_http_text_is(&extension, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static int reply_with(weir_ctx *ctx, int status, weir_http_field field)
{
    weir_http_field fields[] = {field, weir_http_field_of("Content-Type", "text/plain; charset=utf-8")};
    return weir_http_respond(ctx, &WEIR_HTTP_RESPONSE(.status = status, .fields = {fields, 2},
                                                      .body = weir_bytes_of_text(weir_http_reason(status))));
}

static int reply_to_error(weir_ctx *ctx, int err)
{
    int status = 404;
    if (err == WEIR_EINVAL)
        status = 400;
    else if (err == -EACCES || err == -EPERM)
        status = 403;
    else if (err == -EMFILE || err == -ENFILE || err == WEIR_ENOMEM || err == WEIR_EAGAIN)
        status = 503;
    else if (err == -EIO || err == WEIR_ETRUNCATED)
        status = 500;
    return weir_http_reply(ctx, status, NULL, NULL);
}

/* Relative links in an index need the slash. The location is relative too, so it cannot name another site. */
static int redirect_to_directory(weir_ctx *ctx, const weir_http_request *request)
{
    weir_bytes path = weir_http_path(request), query = weir_http_query(request);
    const uint8_t *end = path.data + path.len, *last = end;
    while (last > path.data && last[-1] != '/')
        last--;
    weir_buf location = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_buf_printf(&location, "./%.*s/%s%.*s", (int)(end - last), (const char *)last,
                              query.len ? "?" : "", (int)query.len, (const char *)query.data);
    if (!err)
        err = reply_with(ctx, 301, (weir_http_field){weir_bytes_of_text("Location"), location.bytes});
    weir_buf_release(&location);
    return err;
}

static int send_content(weir_ctx *ctx, weir_http_response *response, weir_file_range range)
{
    if (range.len > SMALL_FILE_BYTES) {
        int err = weir_http_begin_response(ctx, response);
        if (!err)
            err = weir_ctx_write(ctx, weir_msg_of(&weir_file_range_type, &range));
        return err ? err : weir_http_end(ctx, NULL);
    }
    weir_buf body = weir_buf_in(weir_ctx_pool(ctx));
    int err = weir_file_range_read(&range, SMALL_FILE_BYTES, &body);
    response->body = body.bytes;
    err = err ? reply_to_error(ctx, err) : weir_http_respond(ctx, response);
    weir_buf_release(&body);
    return err;
}

static int send_file(weir_ctx *ctx, const weir_http_request *request, const weir_http_files *files,
                     const struct found *found, weir_file *file)
{
    char tag[64], content_range[80];
    struct timespec modified = found->status.st_mtim;
    /* RFC 9110 8.8.2.1: a cache that held a date yet to come would miss every change until then. */
    struct http_resource resource = {tag, MIN(modified.tv_sec, time(NULL)), weir_file_size(file)};
    snprintf(tag, sizeof tag, "\"%" PRIx64 ".%lx-%" PRIx64 "%s%s\"", (uint64_t)modified.tv_sec,
             (unsigned long)modified.tv_nsec, resource.size, found->coding ? "-" : "",
             found->coding ? found->coding : "");
    weir_file_range range = {.file = file};
    int status = http_select(request, &resource, &range.offset, &range.len);
    if (status == 412)
        return weir_http_reply(ctx, status, NULL, NULL);
    if (status == 416) {
        snprintf(content_range, sizeof content_range, "bytes */%" PRIu64, resource.size);
        return reply_with(ctx, status, weir_http_field_of("Content-Range", content_range));
    }

    weir_http_date date = weir_http_date_of(resource.modified_seconds);
    weir_http_field fields[9] = {weir_http_field_of("ETag", tag),
                                 weir_http_field_of("Last-Modified", date.text)};
    weir_http_response response = WEIR_HTTP_RESPONSE(.status = status, .fields = {fields, 2});
    if (*files->cache_control)
        fields[response.fields.count++] = weir_http_field_of("Cache-Control", files->cache_control);
    if (files->precompressed)
        fields[response.fields.count++] = weir_http_field_of("Vary", "Accept-Encoding");
    if (status == 304)
        return weir_http_respond(ctx, &response);
    if (found->coding)
        fields[response.fields.count++] = weir_http_field_of("Content-Encoding", found->coding);
    fields[response.fields.count++] = weir_http_field_of("Content-Type", found->type);
    fields[response.fields.count++] = weir_http_field_of("X-Content-Type-Options", "nosniff");
    fields[response.fields.count++] = weir_http_field_of("Accept-Ranges", "bytes");
    if (status == 206) {
        snprintf(content_range, sizeof content_range, "bytes %" PRIu64 "-%" PRIu64 "/%" PRIu64, range.offset,
                 range.offset + range.len - 1, resource.size);
        fields[response.fields.count++] = weir_http_field_of("Content-Range", content_range);
    }
    response.content_length = range.len;
    return weir_bytes_equal_text(&request->method, "HEAD") ? weir_http_respond(ctx, &response)
                                                           : send_content(ctx, &response, range);
}

/* Gives the file's name under the root, without empty segments. */
static int find_name(const weir_http_request *request, const weir_http_files *files, weir_buf *name)
{
    weir_buf decoded = weir_buf_in(name->pool);
    int err = http_path_rest(request, &decoded);
    for (weir_bytes rest = decoded.bytes; rest.len && !err;) {
        weir_bytes segment = weir_bytes_take(&rest, weir_bytes_find_byte(&rest, 0, '/'));
        bool has_slash = weir_bytes_take(&rest, 1).len;
        if (weir_bytes_equal_text(&segment, "..") ||
            (segment.len && segment.data[0] == '.' && !files->dot_files))
            err = WEIR_ENOENT;
        else if (segment.len)
            err = weir_buf_append(name, segment.data, segment.len + has_slash);
    }
    weir_buf_release(&decoded);
    weir_bytes path = weir_http_path(request);
    if (!err && path.len && path.data[path.len - 1] == '/')
        err = *files->index ? weir_buf_append_text(name, files->index) : WEIR_ENOENT;
    return err ? err : weir_buf_append(name, "", 1);
}

static int reopen(void *arg)
{
    const struct file_name *name = arg;
    struct stat status;
    return http_directory_open(name->directory, name->text, &status);
}

static void free_file_name(void *arg)
{
    struct file_name *name = arg;
    http_directory_release(name->directory);
    weir_free(name);
}

/* A download lasts as long as its client likes, so together they must not use up the descriptors. */
static int allow_reopening(weir_file *file, struct http_directory *directory, const char *text)
{
    size_t size = strlen(text) + 1;
    struct file_name *name = weir_malloc(sizeof *name + size);
    if (!name)
        return WEIR_ENOMEM;
    name->directory = directory;
    memcpy(name->text, text, size);
    if (weir_file_spare_descriptor(file, reopen, free_file_name, name))
        http_directory_retain(directory);
    else
        weir_free(name);
    return 0;
}

/* Puts the copy that the request likes best in the place of `found`, with its name in `name`. Files are
 * packed at leisure, and then Brotli's are the smallest. A copy from before the last edit would be wrong; not
 * every packer keeps a time's fraction, so only seconds are compared. */
static void prefer_compressed(const weir_http_request *request, struct http_directory *directory,
                              struct found *found, char name[PATH_MAX])
{
    const char *codings[] = {"br", "zstd", "gzip", "identity"}, *extensions[] = {"br", "zst", "gz", NULL};
    for (size_t count = COUNT_OF(codings);; count--) {
        int choice = weir_http_negotiate(request->fields, "Accept-Encoding", codings, count);
        if (choice < 0 || !extensions[choice] ||
            snprintf(name, PATH_MAX, "%s.%s", found->name, extensions[choice]) >= PATH_MAX)
            return;
        struct found copy = {name, found->type, codings[choice]};
        copy.fd = http_directory_open(directory, name, &copy.status);
        if (copy.fd >= 0 && S_ISREG(copy.status.st_mode) && copy.status.st_mtime >= found->status.st_mtime) {
            close(found->fd);
            *found = copy;
            return;
        }
        if (copy.fd >= 0)
            close(copy.fd);
        for (size_t i = (size_t)choice; i + 1 < count; i++) {
            codings[i] = codings[i + 1];
            extensions[i] = extensions[i + 1];
        }
    }
}

static int serve_name(weir_ctx *ctx, const weir_http_request *request, const weir_http_files *files,
                      struct http_directory *directory, const char *name)
{
    struct found found = {name, type_of(name)};
    found.fd = http_directory_open(directory, name, &found.status);
    if (found.fd < 0)
        return reply_to_error(ctx, found.fd);
    char copy_name[PATH_MAX];
    if (files->precompressed && S_ISREG(found.status.st_mode))
        prefer_compressed(request, directory, &found, copy_name);
    weir_file *file;
    int err = S_ISREG(found.status.st_mode) ? weir_file_adopt(found.fd, &file, NULL) : WEIR_ENOENT;
    if (err) {
        close(found.fd);
        weir_bytes path = weir_http_path(request);
        bool lacks_slash =
            S_ISDIR(found.status.st_mode) && *files->index && path.len && path.data[path.len - 1] != '/';
        return lacks_slash ? redirect_to_directory(ctx, request) : reply_to_error(ctx, err);
    }
    if (weir_file_size(file) > SMALL_FILE_BYTES)
        err = allow_reopening(file, directory, found.name);
    err = err ? reply_to_error(ctx, err) : send_file(ctx, request, files, &found, file);
    weir_file_release(file);
    return err;
}

int weir_http_serve_file(weir_ctx *ctx, const weir_http_request *request, void *files)
{
    if (!files)
        return weir_http_reply(ctx, 404, NULL, NULL);
    if (!weir_bytes_equal_text(&request->method, "GET") && !weir_bytes_equal_text(&request->method, "HEAD"))
        return reply_with(ctx, 405, weir_http_field_of("Allow", "GET, HEAD"));
    weir_buf name = weir_buf_in(weir_ctx_pool(ctx));
    int err = find_name(request, files, &name);
    struct http_directory *directory = http_root_directory(((weir_http_files *)files)->root);
    err = err ? reply_to_error(ctx, err)
              : serve_name(ctx, request, files, directory, (const char *)name.bytes.data);
    http_directory_release(directory);
    weir_buf_release(&name);
    return err;
}
