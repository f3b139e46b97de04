/* trace.c: captures call stacks and names their frames. dladdr knows only exported functions, and a handler
 * is usually static, so names come from the symbol table in the program's own file. */
#include "buffer/trace.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/base/log.h>

bool trace_equal(const struct trace *a, const struct trace *b)
{
    return a->depth == b->depth && memcmp(a->frames, b->frames, (size_t)a->depth * sizeof a->frames[0]) == 0;
}

#ifdef __GLIBC__
#include <execinfo.h>

void trace_capture(struct trace *trace)
{
    trace->depth = backtrace(trace->frames, TRACE_FRAMES);
}

struct image {
    const char *bytes;
    size_t size;
};

/* NULL unless it lies within the file, which may have been replaced since it was loaded. */
static const void *part_of(struct image image, size_t offset, size_t len)
{
    return offset <= image.size && len <= image.size - offset ? image.bytes + offset : NULL;
}

static void search_symbols(struct image image, uintptr_t address, char *name, size_t size)
{
    const ElfW(Ehdr) *header = part_of(image, 0, sizeof *header);
    const ElfW(Shdr) *sections =
        header ? part_of(image, header->e_shoff, header->e_shnum * sizeof *sections) : NULL;
    for (size_t i = 0; sections && i < header->e_shnum; i++) {
        if (sections[i].sh_type != SHT_SYMTAB || sections[i].sh_link >= header->e_shnum)
            continue;
        const ElfW(Shdr) *strings = &sections[sections[i].sh_link];
        const char *names = part_of(image, strings->sh_offset, strings->sh_size);
        const ElfW(Sym) *symbols = part_of(image, sections[i].sh_offset, sections[i].sh_size);
        for (size_t j = 0; names && symbols && j < sections[i].sh_size / sizeof *symbols; j++) {
            const ElfW(Sym) *symbol = &symbols[j];
            if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && address - symbol->st_value < symbol->st_size &&
                symbol->st_name < strings->sh_size)
                snprintf(name, size, "%.*s", (int)(strings->sh_size - symbol->st_name),
                         names + symbol->st_name);
        }
    }
}

/* Leaves `name` alone if the file cannot be read or has been stripped. */
static void name_function(const char *path, uintptr_t address, char *name, size_t size)
{
    struct stat status;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return;
    void *bytes =
        fstat(fd, &status) ? MAP_FAILED : mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (bytes == MAP_FAILED)
        return;
    search_symbols((struct image){bytes, (size_t)status.st_size}, address, name, size);
    munmap(bytes, (size_t)status.st_size);
}

struct place {
    const char *file; /* NULL if the code is in none */
    size_t offset;
    char name[128]; /* empty if it is not known */
};

static struct place find_place(const void *code)
{
    Dl_info info;
    void *extra;
    if (!dladdr1(code, &info, &extra, RTLD_DL_LINKMAP))
        return (struct place){0};
    const struct link_map *object = extra;
    struct place place = {.file = info.dli_fname, .offset = (uintptr_t)code - object->l_addr};
    snprintf(place.name, sizeof place.name, "%s", info.dli_sname ? info.dli_sname : "");
    name_function(*object->l_name ? object->l_name : "/proc/self/exe", place.offset, place.name,
                  sizeof place.name);
    return place;
}

static void log_frame(const char *return_address)
{
    const void *call = return_address - 1;
    struct place place = find_place(call);
    if (place.file)
        weir_log(WEIR_LOG_ERROR, "    %s (%s 0x%zx)", *place.name ? place.name : "?", place.file,
                 place.offset);
    else
        weir_log(WEIR_LOG_ERROR, "    %p", call);
}

void trace_name_function(void (*function)(void), char *name, size_t size)
{
    const void *code;
    memcpy(&code, &function, sizeof code);
    struct place place = find_place(code);
    if (*place.name)
        snprintf(name, size, "%s", place.name);
    else
        snprintf(name, size, "%s+0x%zx", place.file ? basename(place.file) : "?", place.offset);
}

void trace_log(const struct trace *trace)
{
    /* The first frame is the capture itself. */
    for (int i = 1; i < trace->depth; i++)
        log_frame(trace->frames[i]);
}

#else /* musl cannot walk a stack */

void trace_capture(struct trace *trace)
{
    trace->depth = 0;
}

void trace_log(const struct trace *trace)
{
    weir_log(WEIR_LOG_ERROR, "    (call stacks need glibc)");
}

void trace_name_function(void (*function)(void), char *name, size_t size)
{
    (void)function;
    snprintf(name, size, "a function");
}

#endif
