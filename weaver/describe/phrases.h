/* The pieces of a print, while it is being put together. They live in the method arena, and all of it may unwind. */
#ifndef WEFT_WEAVER_DESCRIBE_PHRASES_H
#define WEFT_WEAVER_DESCRIBE_PHRASES_H

#include "flow/flow.h"

enum phrase_kind {
    PHRASE_OTHER,
    PHRASE_THIS,
    PHRASE_NUMBER,  /* a whole one */
    PHRASE_STRING,  /* a constant, or one that is joined from pieces */
    PHRASE_BUILDER, /* a new StringBuilder that has not left its expression */
    PHRASE_ARRAY,   /* a new array, likewise */
    PHRASE_SWITCH_MAP,
};

/* The text of a value. Its copies on the operand stack share it. */
struct phrase {
    enum phrase_kind kind;
    struct buffer text;
    uint32_t first; /* the first instruction of its expression */
    int64_t number;
    bool is_constant;
    bool ends_in_quote; /* so that a constant can be joined to the one before */
};

struct phrase *phrase_new(struct arena *arena, enum phrase_kind kind, uint32_t first, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A long text keeps its start, and gets a digest for the rest. */
struct slice phrase_shorten(struct arena *arena, struct slice text);

static inline const char *phrase_text(struct phrase *phrase)
{
    return arena_text(phrase->text.arena, phrase_shorten(phrase->text.arena, buffer_slice(&phrase->text)));
}

/* Of the constant that an instruction pushes, and of one in the pool. */
struct phrase *phrase_of_constant(const struct flow *flow, uint32_t index);
struct phrase *phrase_of_pool_entry(const struct flow *flow, unsigned entry, uint32_t index);

/* Adds to a string that is being joined. `type` is the first letter of the piece's descriptor. */
void phrase_join(struct phrase *string, struct phrase *piece, char type);
void phrase_join_text(struct phrase *string, struct slice text);

/* A name as a print has it; a class's is without its package and its number. */
const char *phrase_name(struct arena *arena, struct slice name);
const char *phrase_class(struct arena *arena, struct slice name);

#endif
