#include "weaver/command/properties.h"

/* A reader would drop a space at the start. */
static void put_escaped(FILE *stream, const char *text)
{
    for (const char *at = text; *at; at++) {
        uint8_t byte = (uint8_t)*at;
        if (byte < ' ' || byte == 0x7f || byte == '\\' || (byte == ' ' && at == text))
            fprintf(stream, "\\u%04x", byte);
        else
            fputc(byte, stream);
    }
}

static void put_list(FILE *stream, const char *name, const char *const *items, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        fprintf(stream, "%s.%zu=", name, i + 1);
        put_escaped(stream, items[i]);
        fputc('\n', stream);
    }
}

static void put_saves(FILE *stream, const struct run *run)
{
    const struct verdict *all = &run->saves.all;
    size_t unrecorded = run->options.records ? 0 : all->unrecorded.count;
    fprintf(stream, "carried=%zu\n", all->carried_count);
    fprintf(stream, "recorded=%zu\n", all->unrecorded.count - unrecorded);
    fprintf(stream, "unrecorded=%zu\n", unrecorded);
    put_list(stream, "unrecorded", all->unrecorded.items, unrecorded);
    put_list(stream, "notice", all->notices.items, all->notices.count);
}

static void put_totals(FILE *stream, const struct run *run)
{
    fprintf(stream, "runtime=%s\n", run->lookup.runtime == RUNTIME_KILIM ? "kilim" : "weft");
    fprintf(stream, "dryRun=%s\n", run->staging.folder ? "false" : "true");
    fprintf(stream, "classes=%zu\n", run->inputs.classes.count);
    fprintf(stream, "woven=%zu\n", run->totals->woven_count);
    fprintf(stream, "converted=%zu\n", run->totals->converted_count);
    fprintf(stream, "methods=%zu\n", run->totals->method_count);
    fprintf(stream, "calls=%zu\n", run->totals->site_count);
}

void properties_print(FILE *stream, const struct run *run)
{
    fprintf(stream, "errors=%u\n", run->console.error_count);
    fprintf(stream, "warnings=%u\n", run->console.warning_count);
    fprintf(stream, "quiet=%s\n", run->options.quiet ? "true" : "false");
    put_list(stream, "unwoven", run->unwoven_paths.items, run->unwoven_paths.count);
    if (run->totals)
        put_totals(stream, run);
    if (run->totals && run->options.saves)
        put_saves(stream, run);
}
