#include "weaver/record/record.h"

#include <stdlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define FORMAT_LINE "format 1"

static const char HEADING[] =
    "# Weft's record of releases: each version of each method that a save can pause in. Check it in.\n"
    "# Add lines only as the build asks, and keep both sides of a merge.\n" FORMAT_LINE "\n";

static bool is_conflict_marker(struct slice line)
{
    return line.size >= 7 && line.at[0] && strchr("<=>|", line.at[0]) && memcmp(line.at, line.at + 1, 6) == 0;
}

/* False for the line that gives the format. */
static bool find_class(struct job *job, struct place place, struct slice line, struct slice *class)
{
    struct slice rest = line;
    struct slice verb = words_take(&rest);
    bool is_format = slice_equals(verb, SLICE("format"));
    if (is_conflict_marker(line)) {
        job_report(job, SEVERITY_ERROR, place, "a merge has left a conflict here");
        job_report(job, SEVERITY_HELP, place, "delete the markers, and keep the lines of both sides");
        job_unwind(job);
    }
    if (is_format && !slice_equals(rest, SLICE("1"))) {
        job_report(job, SEVERITY_ERROR, place, "this release of Weft reads only '" FORMAT_LINE "'");
        job_unwind(job);
    }
    *class = words_take(&rest);
    if (!slice_equals(verb, SLICE("serial")))
        *class = words_split_member(*class).owner;
    return !is_format;
}

static int compare_passages(const void *first, const void *second)
{
    const struct passage *a = first;
    const struct passage *b = second;
    int order = slice_compare(a->class, b->class);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

struct record *record_read(struct job *job, const char *path, struct slice text)
{
    struct record *record = ARENA_NEW(&job->lasting_arena, struct record, 1);
    *record = (struct record){.path = path, .text = text};
    struct passage *open = NULL;
    for (struct place place = {path, 1}; text.size > 0; place.line++) {
        if (slice_starts_with(text, SLICE(BYTE_ORDER_MARK))) { /* on any line, since records may be joined */
            text = slice_cut(text, strlen(BYTE_ORDER_MARK), text.size);
            open = NULL;
        }
        struct slice line = words_take_line(&text);
        if (line.size > 0 && line.at[0] == '#' && memchr(line.at, '\r', line.size)) { /* it would hide the rest */
            job_report(job, SEVERITY_ERROR, place, "lines must end in LF or CRLF, and not in CR alone");
            job_unwind(job);
        }
        if (line.size == 0 || line.at[0] == '#')
            continue;
        struct slice class = open ? open->class : SLICE("");
        if (!is_tagged(line) && !find_class(job, place, line, &class)) {
            open = NULL;
            continue;
        }
        if (!open || (!is_tagged(line) && !slice_equals(class, open->class))) {
            open = LIST_ADD(&job->lasting_arena, record->passages);
            *open = (struct passage){class, line, place.line};
        }
        open->text.size = (size_t)(line.at + line.size - open->text.at);
    }
    if (record->passages.count > 0)
        qsort(record->passages.items, record->passages.count, sizeof(struct passage), compare_passages);
    return record;
}

/* The position of the class's first passage, or of the first one after where that would be. */
static size_t find_passage(const struct record *record, struct slice class)
{
    size_t low = 0;
    for (size_t high = record->passages.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (slice_compare(record->passages.items[middle].class, class) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct chapter record_chapter(struct job *job, const struct record *record, struct slice class)
{
    struct chapter chapter = {0};
    for (size_t i = find_passage(record, class);
         i < record->passages.count && slice_equals(record->passages.items[i].class, class); i++)
        chapter_parse(job, &chapter, record->passages.items[i].text, record->path, record->passages.items[i].line);
    return chapter;
}

bool record_has_class(struct job *job, const struct record *record, struct slice name)
{
    struct buffer word = {.arena = &job->class_arena};
    words_add_name(&word, name);
    size_t position = find_passage(record, buffer_slice(&word));
    return position < record->passages.count &&
           slice_equals(record->passages.items[position].class, buffer_slice(&word));
}

void record_validate(struct job *job, const struct record *record)
{
    for (size_t i = 0; i < record->passages.count; i++) {
        struct chapter chapter = {0};
        chapter_parse(job, &chapter, record->passages.items[i].text, record->path, record->passages.items[i].line);
        arena_reset(&job->class_arena);
    }
}

static int compare_additions(const void *first, const void *second)
{
    const struct addition *a = first;
    const struct addition *b = second;
    int order =
        a->after != b->after ? (a->after > b->after) - (a->after < b->after) : slice_compare(a->class, b->class);
    return order != 0 ? order : slice_compare(a->text, b->text);
}

/* Just past the end of the line that it follows. A new class follows the one before it in the alphabet, so that two
 * branches seldom add to one place. */
static const char *place_of(const struct record *record, const struct addition *addition)
{
    const char *end = record->text.at + record->text.size;
    const char *at = addition->after;
    size_t position = find_passage(record, addition->class);
    if (position < record->passages.count && slice_equals(record->passages.items[position].class, addition->class))
        position++;
    if (!at && position == 0)
        return end;
    if (!at) {
        struct slice class = record->passages.items[position - 1].class;
        struct slice text = record->passages.items[find_passage(record, class)].text;
        at = text.at + text.size - 1;
    }
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    return line_end ? line_end + 1 : end;
}

static void add_lines(struct buffer *out, struct slice text, struct slice line_end)
{
    while (text.size > 0) {
        buffer_append(out, words_take_until(&text, '\n'));
        buffer_append(out, line_end);
    }
}

struct slice record_with(struct job *job, const struct record *record, struct addition *additions, size_t count)
{
    struct buffer out = {.arena = &job->class_arena};
    struct slice rest = record->text;
    struct slice line_end = slice_ends_with(words_take_until(&rest, '\n'), SLICE("\r")) ? SLICE("\r\n") : SLICE("\n");
    for (size_t i = 0; i < count; i++)
        additions[i].after = place_of(record, &additions[i]);
    if (count > 0)
        qsort(additions, count, sizeof *additions, compare_additions);
    if (record->text.size == 0)
        add_lines(&out, slice_of(HEADING), line_end);
    const char *done = record->text.at;
    for (const struct addition *addition = additions; addition < additions + count; addition++) {
        buffer_append(&out, (struct slice){done, (size_t)(addition->after - done)});
        done = addition->after;
        if (!slice_ends_with(buffer_slice(&out), SLICE("\n")))
            buffer_append(&out, line_end);
        buffer_append(&out, line_end);
        add_lines(&out, addition->text, line_end);
    }
    buffer_append(&out, (struct slice){done, (size_t)(record->text.at + record->text.size - done)});
    return buffer_slice(&out);
}
