#include "weaver/carry/renames.h"

#include "analysis/hierarchy/resolution.h"
#include "weaver/carry/orders.h"

enum use { USE_METHOD, USE_VARIABLE, USE_HELD };

static bool is_letter(char character)
{
    return (uint8_t)character >= 0x80 || (character >= '0' && character <= '9') ||
           ((character | ' ') >= 'a' && (character | ' ') <= 'z') || (character && strchr("_$%", character));
}

static bool is_use(struct slice text, size_t start, size_t end, enum use use)
{
    char before = (char)(start > 0 ? text.at[start - 1] : ' ');
    char after = (char)(end < text.size ? text.at[end] : ' ');
    bool is_method = after == '(' || (before == ':' && use != USE_HELD);
    return use == USE_METHOD
               ? is_method
               : !is_method && before != '.' && (use != USE_HELD || (before != ':' && before != '<' && after != '.'));
}

/* Replaces a name outside strings. It gives the same slice if there is none. */
static struct slice replace(struct arena *arena, struct slice text, struct slice old, struct slice new, enum use use)
{
    struct buffer out = {.arena = arena};
    size_t done = 0;
    bool is_in_quotes = false;
    for (size_t start = 0, end; start < text.size; start = end + (end == start)) {
        is_in_quotes ^= text.at[start] == '"';
        for (end = start; end < text.size && is_letter(text.at[end]);)
            end++;
        if (is_in_quotes || !slice_equals(slice_cut(text, start, end), old) || !is_use(text, start, end, use))
            continue;
        buffer_append(&out, slice_cut(text, done, start));
        buffer_append(&out, new);
        done = end;
    }
    if (done == 0)
        return text;
    buffer_append(&out, slice_cut(text, done, text.size));
    return buffer_slice(&out);
}

static void make_own(struct arena *arena, struct version *version)
{
    version->events = arena_copy(arena, version->events, version->event_count, sizeof *version->events);
    version->marks = arena_copy(arena, version->marks, version->mark_count, sizeof *version->marks);
}

static bool has_print(const struct version *version, uint64_t key)
{
    for (uint32_t i = 0; i < version->event_count; i++)
        if (version->events[i].key == key)
            return true;
    return false;
}

static bool holds(struct arena *arena, const struct mark *mark, struct slice name)
{
    return replace(arena, mark->held, name, name, USE_HELD).at != mark->held.at;
}

static bool mentions(struct arena *arena, const struct version *version, struct slice name)
{
    bool found = false;
    for (uint32_t i = 0; i < version->event_count && !found; i++)
        found = replace(arena, version->events[i].print, name, name, USE_VARIABLE).at != version->events[i].print.at;
    for (uint32_t i = 0; i < version->mark_count && !found; i++)
        found = holds(arena, &version->marks[i], name);
    return found;
}

/* Where a method has two variables of one name, only one may have been renamed. So what today's code still has stays.
 */
static void rename_in_prints(struct arena *arena, struct version *version, const struct version *today,
                             struct slice old, struct slice new, enum use use)
{
    make_own(arena, version);
    for (struct event *event = version->events; event < version->events + version->event_count; event++) {
        struct slice print = replace(arena, event->print, old, new, use);
        uint64_t key = slice_hash(print, 0);
        if (!today || has_print(today, key) || !has_print(today, event->key)) {
            event->print = print;
            event->key = key;
        }
    }
    version_guard_keys(version);
}

static void rename_variable(struct arena *arena, struct version *version, const struct version *today, struct slice old,
                            struct slice new)
{
    rename_in_prints(arena, version, today, old, new, USE_VARIABLE);
    for (struct mark *mark = version->marks; mark < version->marks + version->mark_count; mark++) {
        bool keeps_old = false;
        bool has_new = false;
        for (const struct mark *other = today->marks; other < today->marks + today->mark_count; other++) {
            bool is_like = today->events[other->event].key == version->events[mark->event].key;
            keeps_old |= is_like && holds(arena, other, old);
            has_new |= is_like && holds(arena, other, new);
        }
        if ((has_new || !keeps_old) && holds(arena, mark, old)) {
            mark->held = replace(arena, mark->held, old, new, USE_HELD);
            mark->key = slice_hash(mark->held, mark->key);
        }
    }
}

bool callee_exists(const struct check *check, struct slice word)
{
    struct member_words parts = words_split_member(word);
    const struct class_summary *class =
        hierarchy_find(check->hierarchy, words_decode(check->arena, parts.owner))->summary;
    return class && summary_method(class, method_key(words_decode(check->arena, parts.name),
                                                     words_decode(check->arena, parts.descriptor)));
}

static const struct chapter *chapter_of(struct check *check, struct slice class)
{
    if (slice_equals(class, check->class))
        return &check->then;
    for (size_t i = 0; i < check->foreign.count; i++)
        if (slice_equals(check->foreign.items[i].class, class))
            return &check->foreign.items[i].chapter;
    struct foreign_chapter foreign = {class, record_chapter(check->job, check->record, class)};
    *LIST_ADD(check->arena, check->foreign) = foreign;
    return &check->foreign.items[check->foreign.count - 1].chapter;
}

/* The code of another class's method is not at hand, and that class's own check judges it. So the callee is taken to be
 * the only method of that class that is newly called, and that has its name, its new name or else its types. */
static struct slice callee_today(struct check *check, const struct version *old, const struct version *today,
                                 struct slice word)
{
    const struct lineage *lineage = lineage_of(check, word);
    if (lineage || callee_exists(check, word))
        return lineage && lineage->now ? lineage->now->word : word;
    struct member_words gone = words_split_member(word);
    struct slice new_name = orders_new_name(chapter_of(check, gone.owner), gone.name);
    struct slice found = word;
    for (const struct mark *mark = today->marks; mark < today->marks + today->mark_count; mark++) {
        struct member_words other = words_split_member(mark->subject);
        if (mark->kind != MARK_PAUSE || !slice_equals(other.owner, gone.owner) || version_calls(old, mark->subject))
            continue;
        if (slice_equals(other.name, new_name))
            return mark->subject;
        if (!slice_equals(other.name, gone.name) && !slice_equals(other.descriptor, gone.descriptor))
            continue;
        if (found.at != word.at && !slice_equals(found, mark->subject))
            return word;
        found = mark->subject;
    }
    return found;
}

static void rename_method(struct arena *arena, struct version *version, struct slice old, struct slice new)
{
    rename_in_prints(arena, version, NULL, words_split_member(old).name, words_split_member(new).name, USE_METHOD);
    for (uint32_t i = 0; i < version->mark_count; i++)
        if (version->marks[i].kind == MARK_PAUSE && slice_equals(version->marks[i].subject, old)) {
            version->marks[i].subject = new;
            version->marks[i].key = slice_hash(new, version->marks[i].key);
        }
}

struct version renames_apply(struct check *check, const struct lineage *lineage, const struct version *version,
                             const struct version *today)
{
    struct version renamed = *version;
    for (size_t i = 0; i < check->then.orders.count && version->tag != today->tag; i++) {
        const struct order *order = &check->then.orders.items[i];
        struct slice new = order->arguments;
        struct slice old = words_take(&new);
        if (order->kind == ORDER_RENAME && new.size > 0 && order_is_for(order, lineage) &&
            !mentions(check->arena, &renamed, new))
            rename_variable(check->arena, &renamed, today, old, new);
    }
    for (uint32_t i = 0; i < renamed.mark_count; i++) {
        struct slice old = renamed.marks[i].subject;
        bool is_kept = renamed.marks[i].kind != MARK_PAUSE || version_calls(today, old);
        struct slice new = is_kept ? old : callee_today(check, version, today, old);
        if (!is_kept && !slice_equals(old, new))
            rename_method(check->arena, &renamed, old, new);
    }
    return renamed;
}

void renames_link(const struct check *check, struct lineage *lineage, struct slice word)
{
    struct lineage *next = lineage_of(check, word);
    lineage->now = next ? next->now : chapter_method(&check->now, word);
    lineage->next = lineage->now ? next : NULL;
}

/* Its hash has the names of its callees, which may have been renamed with it. */
static bool has_same_code(struct check *check, const struct lineage *lineage, const struct method *other)
{
    const struct method *gone = lineage->then;
    if (!slice_equals(gone->parts.descriptor, other->parts.descriptor))
        return false;
    for (size_t i = 0; i < gone->versions.count; i++)
        for (size_t j = 0; j < other->versions.count; j++)
            if (gone->versions.items[i].hash == other->versions.items[j].hash)
                return true;
    const struct version *first = other->versions.items;
    struct version last = renames_apply(check, lineage, &gone->versions.items[gone->versions.count - 1], first);
    rename_method(check->arena, &last, gone->word, other->word);
    bool is_same = last.event_count == first->event_count;
    for (uint32_t i = 0; i < last.event_count && is_same; i++)
        is_same = last.events[i].key == first->events[i].key;
    return is_same;
}

enum clue { CLUE_ORDER, CLUE_CODE, CLUE_NAME, CLUE_COUNT };

static bool fits(struct check *check, const struct lineage *lineage, const struct method *other, enum clue clue)
{
    const struct method *gone = lineage->then;
    if (clue == CLUE_ORDER)
        return slice_equals(other->parts.name, orders_new_name(&check->then, gone->parts.name));
    if (is_compilers_name(gone->parts.name) || is_compilers_name(other->parts.name))
        return false;
    return clue == CLUE_CODE ? has_same_code(check, lineage, other) : slice_equals(other->parts.name, gone->parts.name);
}

/* A method that was there at the same time as the one that has gone is not what that became. But if it has the same
 * code it does as well, and no record says which versions were there together. So a new one is preferred. */
static const struct method *find_successor(struct check *check, const struct lineage *lineage, enum clue clue)
{
    const struct method *found = NULL;
    for (size_t i = 0; i < check->now.methods.count; i++) {
        const struct method *other = &check->now.methods.items[i];
        if (lineage_of(check, other->word) || !fits(check, lineage, other, clue))
            continue;
        if (found && clue != CLUE_CODE)
            return NULL;
        found = found ? found : other;
    }
    for (size_t i = check->then.methods.count; i-- > 0 && !found;)
        if (check->lineages[i].now && fits(check, lineage, check->lineages[i].then, clue))
            found = check->lineages[i].then;
    return found;
}

void renames_follow_methods(struct check *check)
{
    size_t count = check->then.methods.count;
    check->lineages = ARENA_NEW(check->arena, struct lineage, count);
    for (size_t i = 0; i < count; i++) {
        const struct method *method = &check->then.methods.items[i];
        check->lineages[i] = (struct lineage){method, chapter_method(&check->now, method->word),
                                              .is_ignored = orders_ignore(&check->then, method->parts.name)};
    }
    for (enum clue clue = 0; clue < CLUE_COUNT;) {
        bool has_found = false;
        for (struct lineage *lineage = check->lineages; lineage < check->lineages + count; lineage++) {
            const struct method *successor = lineage->now ? NULL : find_successor(check, lineage, clue);
            if (successor)
                renames_link(check, lineage, successor->word);
            has_found |= successor != NULL;
        }
        clue = has_found ? 0 : clue + 1;
    }
}
