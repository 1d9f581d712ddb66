#include "weaver/record/chapter.h"

#include <inttypes.h>

#include "analysis/classfile/wording.h"

enum { HASH_DIGITS = 8, MOST_QUOTED = 60 };

struct parser {
    struct job *job;
    struct chapter *chapter;
    struct place place;
    bool is_record; /* and not a description, whose tags are still to be made */
    struct slice line;
    struct version *version; /* that is open, with what it has so far */
    struct slice tag_word;
    uint64_t tag;
    LIST(struct event) events;
    LIST(struct mark) marks;
};

/* A tag is made from the two hashes and the hash of each line's parts. Records hold tags, so none of that may change.
 */
static uint64_t tag_add(uint64_t tag, uint64_t word)
{
    tag = (tag ^ word) * 0x9e3779b97f4a7c15U;
    return tag ^ tag >> 32;
}

static uint32_t tag_finish(uint64_t tag)
{
    return (uint32_t)tag >> (32 - 4 * TAG_DIGITS);
}

static noreturn void fail(const struct parser *parser, const char *expected)
{
    struct slice line = parser->line;
    job_report(parser->job, SEVERITY_ERROR, parser->place, "this line is broken: %s",
               wording_text(parser->job, slice_cut(line, 0, line.size < MOST_QUOTED ? line.size : MOST_QUOTED)));
    job_report(parser->job, SEVERITY_NOTE, parser->place, "it should be %s", expected);
    job_unwind(parser->job);
}

static bool is_hash(struct slice word, uint32_t *hash)
{
    return word.size == HASH_DIGITS && words_number(word, 16, hash);
}

bool pause_name_parse(struct slice word, struct pause_name *name)
{
    name->has_call = word.size > HASH_DIGITS;
    return is_hash(words_take_until(&word, ':'), &name->hash) &&
           (!name->has_call || words_number(word, 10, &name->call));
}

uint32_t guard_test(struct slice guard, struct slice *outcome)
{
    uint32_t number = 0;
    words_take_number(&guard, 10, &number);
    *outcome = guard;
    return number;
}

void version_guard_keys(struct version *version)
{
    for (uint32_t i = 0; i < version->event_count; i++) {
        struct event *event = &version->events[i];
        struct slice outcome;
        uint32_t test = event->guard.size > 0 ? guard_test(event->guard, &outcome) : 0;
        uint64_t under = test > 0 && test <= i ? version->events[test - 1].guarded_key : 0;
        event->guarded_key = tag_add(event->key, event->guard.size > 0 ? slice_hash(outcome, under) : 0);
    }
}

struct slice version_text(struct arena *arena, const struct version *version, struct slice links)
{
    struct buffer out = {.arena = arena};
    struct slice rest = version->text;
    buffer_append(&out, words_take_until(&rest, '\n'));
    buffer_append(&out, links);
    while (rest.size > TAG_DIGITS) {
        words_cut(&rest, TAG_DIGITS, 0);
        buffer_format(&out, "\n%06" PRIx32, version->tag);
        buffer_append(&out, words_take_until(&rest, '\n'));
    }
    return buffer_slice(&out);
}

bool version_follows(const struct method *method, size_t later, size_t earlier)
{
    struct slice links = method->versions.items[later].links;
    struct slice tags;
    if (!option_take(&links, SLICE("after="), &tags))
        return true;
    for (uint32_t tag = 0; tags.size > 0 && words_number(words_take_until(&tags, '+'), 16, &tag);) {
        size_t parent = later;
        while (parent > 0 && method->versions.items[parent - 1].tag != tag)
            parent--;
        /* One that has been deleted may have followed any. */
        if (parent == 0 || parent - 1 == earlier ||
            (parent - 1 > earlier && version_follows(method, parent - 1, earlier)))
            return true;
    }
    return false;
}

bool version_calls(const struct version *version, struct slice callee)
{
    for (uint32_t i = 0; i < version->mark_count; i++)
        if (version->marks[i].kind == MARK_PAUSE && slice_equals(version->marks[i].subject, callee))
            return true;
    return false;
}

static void close_version(struct parser *parser)
{
    struct version *version = parser->version;
    struct arena *arena = &parser->job->class_arena;
    if (!version)
        return;
    if (!parser->is_record)
        version->tag = tag_finish(parser->tag);
    if (parser->events.count == 0 || version->tag != tag_finish(parser->tag)) {
        struct place place = {parser->place.file, version->line};
        job_report(parser->job, SEVERITY_ERROR, place, "the version from here to line %u has been edited, or cut short",
                   parser->place.line - 1);
        job_report(parser->job, SEVERITY_HELP, place, "take its lines from version control again");
        job_unwind(parser->job);
    }
    version->events = arena_copy(arena, parser->events.items, parser->events.count, sizeof(struct event));
    version->marks = arena_copy(arena, parser->marks.items, parser->marks.count, sizeof(struct mark));
    version->event_count = (uint32_t)parser->events.count;
    version->mark_count = (uint32_t)parser->marks.count;
    version_guard_keys(version);
    parser->events.count = parser->marks.count = 0;
    parser->version = NULL;
}

struct method *chapter_method(const struct chapter *chapter, struct slice word)
{
    uint64_t key = slice_hash(word, 0);
    for (size_t i = chapter->methods.count; i-- > 0;)
        if (chapter->methods.items[i].key == key)
            return &chapter->methods.items[i];
    return NULL;
}

static void open_version(struct parser *parser, struct slice rest)
{
    struct arena *arena = &parser->job->class_arena;
    struct slice word = words_take(&rest);
    struct version version = {.text = parser->line, .line = parser->place.line};
    bool is_whole = is_hash(words_take(&rest), &version.hash);
    version.links = rest;
    struct slice second = words_take(&rest);
    if (is_hash(second, &version.shallow_hash))
        version.links = rest;
    else
        version.shallow_hash = version.hash;
    is_whole &= version.links.size == 0 || slice_starts_with(version.links, SLICE("after=")) ||
                slice_starts_with(version.links, SLICE("was="));
    struct method *method = chapter_method(parser->chapter, word);
    if (!method) {
        method = LIST_ADD(arena, parser->chapter->methods);
        *method = (struct method){word, words_split_member(word), .key = slice_hash(word, 0)};
    }
    if (!is_whole || method->parts.descriptor.size == 0)
        fail(parser, "'method CLASS.NAME(DESCRIPTOR) VERSION'");
    parser->version = LIST_ADD(arena, method->versions);
    *parser->version = version;
    parser->tag = tag_add(version.hash, version.shallow_hash);
    parser->tag_word = SLICE("");
}

/* The options come first, and only a variable has an '@'. */
static void split_details(struct mark *mark, struct slice rest)
{
    const char *at = rest.size > 0 ? memchr(rest.at, '@', rest.size) : NULL;
    size_t start = at ? (size_t)(at - rest.at) : rest.size;
    while (at && start > 0 && rest.at[start - 1] != ' ')
        start--;
    mark->options = slice_cut(rest, 0, start);
    mark->held = slice_cut(rest, start, rest.size);
}

static void add_mark(struct parser *parser, struct slice rest)
{
    struct slice kind = words_take(&rest);
    struct mark mark = {.event = (uint32_t)parser->events.count - 1};
    mark.kind = slice_equals(kind, SLICE("pause"))    ? MARK_PAUSE
                : slice_equals(kind, SLICE("lambda")) ? MARK_LAMBDA
                                                      : MARK_ANONYMOUS;
    if (parser->events.count == 0 || (mark.kind == MARK_ANONYMOUS ? !slice_equals(kind, SLICE("anonymous"))
                                                                  : !words_number(words_take(&rest), 10, &mark.number)))
        fail(parser, "a line's number and a call, or 'pause', 'lambda' or 'anonymous' under one");
    mark.key = slice_hash(rest, 0);
    parser->tag = tag_add(tag_add(parser->tag, mark.key), (uint64_t)mark.number << 2 | mark.kind);
    mark.subject = words_take_until(&rest, ' ');
    split_details(&mark, rest);
    parser->events.items[mark.event].mark_count++;
    *LIST_ADD(&parser->job->class_arena, parser->marks) = mark;
}

static void add_line(struct parser *parser, struct slice tag, struct slice rest)
{
    struct version *version = parser->version;
    if (version && parser->tag_word.size == 0) {
        words_number(tag, 16, &version->tag);
        parser->tag_word = tag;
    }
    if (!version || memcmp(tag.at, parser->tag_word.at, TAG_DIGITS) != 0)
        fail(parser, "under its 'method' line, among lines that start as it does");
    version->text.size = (size_t)(parser->line.at + parser->line.size - version->text.at);
    struct event event = {.first_mark = (uint32_t)parser->marks.count};
    if (!words_take_number(&rest, 10, &event.line)) {
        add_mark(parser, rest);
        return;
    }
    if (slice_starts_with(rest, SLICE("/"))) {
        event.guard = words_take(&rest);
        words_cut(&event.guard, 1, 0);
    }
    words_skip_blanks(&rest);
    event.print = rest;
    event.key = slice_hash(rest, 0);
    parser->tag = tag_add(tag_add(parser->tag, event.key), event.guard.size > 0 ? slice_hash(event.guard, 0) : 0);
    *LIST_ADD(&parser->job->class_arena, parser->events) = event;
}

static bool has_form(enum order_kind kind, struct slice rest)
{
    unsigned count = 0;
    unsigned versions = 0;
    unsigned pauses = 0;
    for (struct pause_name name; rest.size > 0; count++) {
        bool is_version = pause_name_parse(words_take(&rest), &name);
        versions += is_version;
        pauses += is_version && name.has_call;
    }
    return kind == ORDER_MAP      ? count == 2 && pauses == 2
           : kind == ORDER_RENAME ? count == 1 || count == 2
           : kind == ORDER_RETIRE ? versions == count
           : kind == ORDER_IGNORE ? count == 0
                                  : count > 0;
}

static void add_order(struct parser *parser, struct slice verb, struct slice rest)
{
    static const char *const FORMS[] = {
        [ORDER_MAP] = "'map CLASS.METHOD VERSION:PAUSE VERSION:PAUSE'",
        [ORDER_RENAME] = "'rename CLASS.METHOD OLD NEW' for a variable, or 'rename CLASS.METHOD NEW'",
        [ORDER_RETIRE] = "'retire CLASS.METHOD VERSION[:PAUSE]...', or 'retire CLASS.LAMBDA'",
        [ORDER_CARRY_OVER] = "'carryOver CLASS.METHOD VARIABLE...', or 'carryOver CLASS.METHOD VERSION[:PAUSE]...'",
        [ORDER_IGNORE] = "'ignore CLASS.METHOD', or 'ignore CLASS.*'",
    };
    struct member_words subject = words_split_member(words_take(&rest));
    for (enum order_kind kind = 0; kind <= ORDER_IGNORE; kind++) {
        struct slice form = slice_of(FORMS[kind] + 1);
        if (!slice_equals(verb, words_take(&form)))
            continue;
        if (subject.owner.size == 0 || subject.name.size == 0 || !has_form(kind, rest))
            fail(parser, FORMS[kind]);
        *LIST_ADD(&parser->job->class_arena, parser->chapter->orders) =
            (struct order){kind, subject.name, rest, parser->place.line};
        return;
    }
    fail(parser, "part of a version, or start with map, rename, retire, carryOver, ignore or #");
}

static void add_serial(struct parser *parser, struct slice rest)
{
    struct chapter *chapter = parser->chapter;
    words_take(&rest);
    struct slice serial = words_take(&rest);
    bool is_number = serial.size > 0 && rest.size == 0;
    for (size_t i = serial.size > 1 && serial.at[0] == '-'; i < serial.size; i++)
        is_number &= serial.at[i] >= '0' && serial.at[i] <= '9';
    if (!is_number || (chapter->serial.size > 0 && !slice_equals(serial, chapter->serial)))
        fail(parser, "'serial CLASS NUMBER', with one number for each class");
    chapter->serial = serial;
    chapter->serial_text = parser->line;
    chapter->serial_line = parser->place.line;
}

static void parse_line(struct parser *parser)
{
    struct slice rest = parser->line;
    if (is_tagged(rest)) {
        struct slice tag = words_cut(&rest, TAG_DIGITS, 0);
        words_skip_blanks(&rest);
        add_line(parser, tag, rest);
        return;
    }
    struct slice first = words_take(&rest);
    close_version(parser);
    if (slice_equals(first, SLICE("method")))
        open_version(parser, rest);
    else if (slice_equals(first, SLICE("serial")))
        add_serial(parser, rest);
    else if (!parser->is_record && slice_equals(first, SLICE("statics")))
        parser->chapter->statics = rest;
    else if (!parser->is_record && slice_equals(first, SLICE("nameless")))
        parser->chapter->is_nameless = true;
    else
        add_order(parser, first, rest);
}

void chapter_parse(struct job *job, struct chapter *chapter, struct slice text, const char *path, unsigned line)
{
    struct parser parser = {
        .job = job, .chapter = chapter, .place = {path ? path : job->input, line}, .is_record = path != NULL};
    for (; text.size > 0; parser.place.line++) {
        parser.line = words_take_line(&text);
        if (parser.line.size > 0 && parser.line.at[0] != '#')
            parse_line(&parser);
    }
    close_version(&parser);
}

bool option_take(struct slice *rest, struct slice name, struct slice *value)
{
    while (rest->size > 0) {
        struct slice word = words_take_until(rest, ' ');
        if (slice_starts_with(word, name)) {
            *value = slice_cut(word, name.size, word.size);
            return true;
        }
    }
    return false;
}

struct slice mark_option(const struct mark *mark, struct slice name)
{
    struct slice rest = mark->options;
    struct slice value = SLICE("");
    option_take(&rest, name, &value);
    return value;
}

bool held_take(struct slice *rest, struct held *held)
{
    struct slice word = words_take_until(rest, ' ');
    *held = (struct held){.name = words_take_until(&word, ':')};
    held->contents = words_take_until(&word, '@');
    held->wanted = words_take_until(&held->contents, '/');
    held->type = words_take_until(&held->wanted, '<');
    held->wanted = held->wanted.size > 0 ? held->wanted : held->type;
    bool is_whole = words_number(words_take_until(&word, '='), 10, &held->place) && held->type.size > 0;
    held->is_constant = slice_equals(word, SLICE("const"));
    held->same_as = held->is_constant ? SLICE("") : word;
    return is_whole && held->name.size > 0;
}

bool held_find(struct slice all, struct slice name, struct held *held)
{
    while (held_take(&all, held))
        if (slice_equals(held->name, name))
            return true;
    return false;
}
