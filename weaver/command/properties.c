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
    for (size_t i = 0; i < run->unwoven_paths.count; i++) {
        fprintf(stream, "unwoven.%zu=", i + 1);
        put_escaped(stream, run->unwoven_paths.items[i]);
        fputc('\n', stream);
    }
    if (run->totals)
        put_totals(stream, run);
}
