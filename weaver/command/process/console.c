#include "weaver/command/process/console.h"

#include <stdlib.h>
#include <time.h>

#include "support/hash.h"
#include "support/platform/platform.h"

#define BOLD "\033[1m"
#define PLAIN "\033[0m"
#define ERASE_LINE "\r\033[K"
#define SECONDS_BEFORE_PROGRESS 1.0
#define SECONDS_BETWEEN_PROGRESS 0.1

struct printed {
    UT_hash_handle hh;
    uint64_t hash;
};

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void console_open(struct console *console, FILE *out, FILE *err)
{
    const char *terminal = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    *console = (struct console){.out = out, .err = err, .next_progress = seconds_now() + SECONDS_BEFORE_PROGRESS};
    console->has_progress = platform_is_terminal(err) && !(terminal && strcmp(terminal, "dumb") == 0);
    console->has_colour = console->has_progress && !(no_colour && *no_colour);
}

static void hide_progress(struct console *console)
{
    if (console->progress_is_shown)
        fputs(ERASE_LINE, console->err);
    console->progress_is_shown = false;
    fflush(console->err);
}

void console_close(struct console *console)
{
    hide_progress(console);
    struct printed *printed = console->printed;
    HASH_CLEAR(hh, console->printed);
    while (printed) {
        struct printed *next = printed->hh.next;
        free(printed);
        printed = next;
    }
}

static void put_escaped(FILE *stream, const char *text)
{
    for (const uint8_t *at = (const uint8_t *)text; *at; at++) {
        bool is_wide_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        at += is_wide_control;
        if (is_wide_control || *at < ' ' || *at == 0x7f)
            fprintf(stream, "\\x%02x", *at);
        else
            fputc(*at, stream);
    }
}

static void put_diagnostic(struct console *console, const struct diagnostic *diagnostic)
{
    static const struct {
        const char *word, *colour;
    } severities[] = {[SEVERITY_ERROR] = {"error", "\033[31m"},
                      [SEVERITY_WARNING] = {"warning", "\033[35m"},
                      [SEVERITY_NOTE] = {"note", "\033[36m"},
                      [SEVERITY_HELP] = {"help", "\033[32m"}};
    FILE *err = console->err;
    bool colour = console->has_colour;
    fputs(colour ? BOLD : "", err);
    put_escaped(err, diagnostic->place.file ? diagnostic->place.file : "weft");
    if (diagnostic->place.line > 0)
        fprintf(err, ":%u", diagnostic->place.line);
    fprintf(err, ": %s%s:%s ", colour ? severities[diagnostic->severity].colour : "",
            severities[diagnostic->severity].word, colour ? PLAIN : "");
    put_escaped(err, diagnostic->message);
    fputc('\n', err);
    console->error_count += diagnostic->severity == SEVERITY_ERROR;
    console->warning_count += diagnostic->severity == SEVERITY_WARNING;
}

/* Without the memory to remember a hash, the diagnostic is only printed again. */
static bool is_new(struct console *console, uint64_t hash)
{
    struct printed *printed;
    HASH_FIND(hh, console->printed, &hash, sizeof hash, printed);
    if (printed)
        return false;
    printed = calloc(1, sizeof *printed);
    if (printed) {
        printed->hash = hash;
        HASH_ADD(hh, console->printed, hash, sizeof hash, printed);
        if (!HASH_ADDED(printed))
            free(printed);
    }
    return true;
}

void console_report(struct console *console, const struct diagnostic *list)
{
    if (!list)
        return;
    hide_progress(console);
    while (list) {
        const struct diagnostic *first = list;
        uint64_t hash = 0;
        do {
            if (list == first || first->place.line > 0) {
                hash = slice_hash(slice_of(list->place.file ? list->place.file : ""), hash + list->place.line);
                hash = slice_hash(slice_of(list->message), hash + list->severity);
            }
            list = list->next;
        } while (list && (list->severity == SEVERITY_NOTE || list->severity == SEVERITY_HELP));
        if (is_new(console, hash))
            for (; first != list; first = first->next)
                put_diagnostic(console, first);
    }
    fflush(console->err);
}

void console_print(struct console *console, const char *line)
{
    hide_progress(console);
    put_escaped(console->out, line);
    fputc('\n', console->out);
}

void console_progress(struct console *console, const char *step, size_t done, size_t total)
{
    if (!console->has_progress || seconds_now() < console->next_progress)
        return;
    console->next_progress = seconds_now() + SECONDS_BETWEEN_PROGRESS;
    console->progress_is_shown = true;
    fprintf(console->err, ERASE_LINE "weft: %s, %zu of %zu", step, done, total);
    fflush(console->err);
}
