#include "weaver/describe/effects.h"

#include "weaver/record/words.h"

static bool is_among(struct slice name, const char *words)
{
    return words_have(slice_of(words), name);
}

static bool is_in(struct slice class, struct slice package, const char *names)
{
    return slice_starts_with(class, package) && is_among(slice_cut(class, package.size, class.size), names);
}

static bool is_value_class(struct slice class)
{
    return is_in(class, SLICE("java/lang/"), "Boolean Byte Character Double Float Integer Long Number Short String");
}

bool call_only_converts(struct member_ref callee)
{
    if (slice_equals(callee.name, SLICE("ordinal")))
        return slice_equals(callee.descriptor, SLICE("()I"));
    return is_value_class(callee.owner) &&
           (slice_equals(callee.name, SLICE("valueOf")) || slice_ends_with(callee.name, SLICE("Value")));
}

bool call_has_no_effect(struct member_ref callee)
{
    if (is_among(callee.name, "getClass hashCode equals toString addSuppressed $closeResource") ||
        slice_starts_with(callee.owner, SLICE("kotlin/jvm/internal/")) ||
        slice_starts_with(callee.owner, SLICE("scala/runtime/")))
        return true;
    return slice_starts_with(callee.owner, SLICE("java/")) &&
           (is_value_class(callee.owner) ||
            is_in(callee.owner, SLICE("java/"), "lang/Math util/Objects util/Optional") ||
            slice_starts_with(callee.owner, SLICE("java/time/")) ||
            slice_starts_with(callee.owner, SLICE("java/math/")) ||
            (slice_equals(callee.name, SLICE("<init>")) && !slice_starts_with(callee.owner, SLICE("java/io/")) &&
             !slice_starts_with(callee.owner, SLICE("java/net/"))) ||
            is_among(callee.name, "asList contains containsKey currentTimeMillis entrySet getKey getMessage getValue "
                                  "hasNext isEmpty iterator keySet length nanoTime of size values"));
}
