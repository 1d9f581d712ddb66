#include "weaver/carry/carried.h"

#include "weaver/carry/orders.h"
#include "weaver/carry/values.h"
#include "weaver/saving/tables.h"

static bool is_carried(const struct past *past, uint32_t index, enum mark_kind kind)
{
    const struct fate *fate = &past->fates[index];
    return past->version.marks[index].kind == kind && fate->target && !fate->is_retired &&
           (fate->fault.kind == FAULT_NONE || fate->is_left);
}

static uint32_t digest_of(const struct check *check, struct slice name, struct slice descriptor)
{
    return text_digest(words_decode(check->arena, name), words_decode(check->arena, descriptor), METHOD_DIGEST_BITS);
}

static void write_pause(struct table_bits *out, const struct mark *old, const struct mark *new)
{
    struct held wanted;
    struct held source;
    bits_add(out, 1, 1);
    bits_add_number(out, old->number);
    bits_add_number(out, new->number);
    for (struct slice rest = old->key == new->key ? SLICE("") : new->held;
         rest.size > 0 && held_take(&rest, &wanted);) {
        int32_t step = (value_source(old, &wanted, &source) ? (int32_t)source.place : -1) - (int32_t)wanted.place;
        if (step == 0 || wanted.is_constant)
            continue;
        bits_add(out, 1, 1);
        bits_add_number(out, wanted.place);
        bits_add_signed(out, step);
    }
    bits_add(out, 0, 1);
}

static size_t write_versions(const struct check *check, const struct lineage *lineage, struct table_bits *out)
{
    size_t count = 0;
    uint32_t digest = digest_of(check, lineage->now->parts.name, lineage->now->parts.descriptor);
    for (const struct past *past = lineage->pasts; past < lineage->pasts + lineage->then->versions.count; past++) {
        const struct version *version = &past->version;
        bool has_shallow = version->shallow_hash != version->hash;
        bool has_pause = false;
        for (uint32_t i = 0; i < version->mark_count; i++)
            has_pause |= version->marks[i].kind == MARK_PAUSE && !past->fates[i].is_retired;
        if (!has_pause || (version->hash == lineage_today(lineage)->hash &&
                           version->shallow_hash == lineage_today(lineage)->shallow_hash))
            continue;
        count++;
        bits_add(out, 1, 1);
        bits_add(out, digest, METHOD_DIGEST_BITS);
        bits_add(out, version->hash, HASH_BITS);
        bits_add(out, has_shallow, 1);
        bits_add(out, version->shallow_hash, has_shallow ? HASH_BITS : 0);
        for (uint32_t i = 0; i < version->mark_count; i++)
            if (is_carried(past, i, MARK_PAUSE))
                write_pause(out, &version->marks[i], past->fates[i].target);
        bits_add(out, 0, 1);
    }
    return count;
}

struct lambda_writer {
    const struct check *check;
    struct table_bits *out;
    LIST(uint64_t) keys; /* of the old names that have been seen */
    size_t count;
};

/* With no target, the name leads to one that no lambda has, so that it is refused. */
static void write_lambda(struct lambda_writer *writer, struct slice name, const struct mark *old,
                         const struct mark *new)
{
    struct arena *arena = writer->check->arena;
    struct member_words from = words_split_member(old->subject);
    struct member_words to = words_split_member((new ? new : old)->subject);
    uint64_t key = slice_hash(from.owner, method_key(name, from.descriptor));
    for (size_t i = 0; i < writer->keys.count; i++)
        if (writer->keys.items[i] == key)
            return;
    *LIST_ADD(arena, writer->keys) = key;
    bool is_same = !new || (slice_equals(old->subject, new->subject) &&
                            (old->number == new->number || is_compilers_name(from.name)));
    if (slice_equals(name, to.name) ? is_same
                                    : is_same && new != NULL && slice_equals(name, mark_option(new, SLICE("was="))) &&
                                          old->number == new->number)
        return;
    struct table_bits *out = writer->out;
    struct held wanted;
    struct held source;
    uint32_t count = 0;
    writer->count++;
    bits_add(out, 1, 1);
    bits_add_text(out, words_decode(arena, name));
    bits_add(out, digest_of(writer->check, from.owner, from.descriptor), METHOD_DIGEST_BITS);
    bits_add_text(out, words_decode(arena, to.name));
    bits_add_text(out, words_decode(arena, to.descriptor));
    new = new ? new : old;
    bits_add_number(out, new->number);
    for (struct slice rest = new->held; held_take(&rest, &wanted);)
        count++;
    bits_add_number(out, count);
    for (struct slice rest = new->held; held_take(&rest, &wanted);)
        bits_add_number(out, !is_same && value_source(old, &wanted, &source) ? source.place : wanted.place);
}

/* Only a release that did not rename bodies wrote the compiler's names, so the oldest version says what they mean. */
static void write_lambdas(struct lambda_writer *writer, const struct lineage *lineage)
{
    for (const struct past *past = lineage->pasts; past < lineage->pasts + lineage->then->versions.count; past++) {
        for (uint32_t i = 0; i < past->version.mark_count; i++) {
            const struct mark *old = &past->version.marks[i];
            const struct mark *new = is_carried(past, i, MARK_LAMBDA) ? past->fates[i].target : NULL;
            struct slice compilers = old->kind == MARK_LAMBDA ? mark_option(old, SLICE("was=")) : SLICE("");
            if (new)
                write_lambda(writer, words_split_member(old->subject).name, old, new);
            if (compilers.size > 0)
                write_lambda(writer, compilers, old, new);
        }
    }
}

static size_t write_bodies(const struct lineage *lineage, struct table_bits *out)
{
    size_t count = 0;
    for (const struct past *past = lineage->pasts; past < lineage->pasts + lineage->then->versions.count; past++) {
        for (uint32_t i = 0; i < past->version.mark_count; i++) {
            uint32_t old;
            uint32_t new;
            if (!is_carried(past, i, MARK_ANONYMOUS) ||
                !words_number(mark_option(&past->version.marks[i], SLICE("body=")), 16, &old) ||
                !words_number(mark_option(past->fates[i].target, SLICE("body=")), 16, &new) || old == new)
                continue;
            count++;
            bits_add(out, 1, 1);
            bits_add(out, old, HASH_BITS);
            bits_add(out, new, HASH_BITS);
        }
    }
    return count;
}

struct slice carried_table(const struct check *check, size_t *count)
{
    struct table_bits out = {.text.arena = check->arena};
    struct lambda_writer lambdas = {.check = check, .out = &out};
    const struct lineage *end = check->lineages + check->then.methods.count;
    for (const struct lineage *lineage = check->lineages; lineage < end; lineage++)
        *count += lineage->now && !lineage->is_ignored ? write_versions(check, lineage, &out) : 0;
    bits_add(&out, 0, 1);
    for (const struct lineage *lineage = check->lineages; lineage < end; lineage++)
        if (!lineage->is_ignored)
            write_lambdas(&lambdas, lineage);
    bits_add(&out, 0, 1);
    size_t bodies = 0;
    for (const struct lineage *lineage = check->lineages; lineage < end; lineage++)
        bodies += lineage->is_ignored ? 0 : write_bodies(lineage, &out);
    bits_add(&out, 0, 1);
    return *count + lambdas.count + bodies > 0 ? bits_finish(&out) : SLICE("");
}
