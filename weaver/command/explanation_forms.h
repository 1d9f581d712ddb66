/* An explanation as text, as JSON and as a Graphviz drawing. Each appends to `out`, and may unwind. */
#ifndef WEFT_WEAVER_COMMAND_EXPLANATION_FORMS_H
#define WEFT_WEAVER_COMMAND_EXPLANATION_FORMS_H

#include "support/buffer.h"
#include "weaver/explain/explanation.h"

void explanation_to_text(struct buffer *out, const struct explanation *explanation);
void explanation_to_json(struct buffer *out, const struct explanation *explanation);
void explanation_to_dot(struct buffer *out, const struct explanation *explanation);

#endif
