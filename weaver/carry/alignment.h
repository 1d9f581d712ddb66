/* Says which event of a newer version each event of an older one is.
 *
 * 1. Events with equal prints are matched, as many as can keep their order. The rest of them are matched out of order.
 *    But one that the other version has under the same guards is not, at first, equal to one under others.
 * 2. A pause or a lambda that is left over matches the only one of its callee or interface that is left over between
 *    the same neighbours, and not in another branch or passed to another method. So its text has been edited.
 * 3. A plain event with no text in it matches the only one of its kind, if each version has only one. */
#ifndef WEFT_WEAVER_CARRY_ALIGNMENT_H
#define WEFT_WEAVER_CARRY_ALIGNMENT_H

#include "weaver/record/chapter.h"

enum { NO_EVENT = UINT32_MAX };

/* How an event stands to the other version. */
struct pairing {
    uint64_t key;   /* equal for events that can stand in for each other */
    uint32_t other; /* its match, or NO_EVENT */
};

struct alignment {
    struct arena *arena;
    const struct version *old, *new;
    struct pairing *forward, *backward; /* by old event, and by new one */
    bool keeps_order;                   /* no two matches cross */
    bool keeps_numbers;                 /* and each event has the number of its match */
};

/* May unwind. */
struct alignment align(struct arena *arena, const struct version *old, const struct version *new);

/* What an edit of an event's arguments leaves: a pause's callee, a lambda's interface, or the start of the print. */
struct slice event_head(const struct version *version, uint32_t event);

/* Whether the old event has a match with the same print. */
static inline bool alignment_is_exact(const struct alignment *alignment, uint32_t old)
{
    uint32_t new = old == NO_EVENT ? NO_EVENT : alignment->forward[old].other;
    return new != NO_EVENT && alignment->old->events[old].key == alignment->new->events[new].key;
}

#endif
