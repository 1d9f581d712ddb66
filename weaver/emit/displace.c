#include "weaver/emit/displace.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/emit/restore.h"

static const struct member_ref DISPLACES =
    MEMBER_REF(CONSTANT_METHOD, THIRD_PROTOCOL_CLASS, "displaces",
               "(Ljava/lang/Throwable;Ljava/lang/Throwable;)Ljava/lang/Throwable;");

static label stub_label(const struct emitter *emitter, const struct displacement *displacement, uint32_t route)
{
    return emitter->stub_labels + (label)displacement->first_route + route;
}

static void emit_handlers_again(struct emitter *emitter, const struct indexes *handlers, label start, label end)
{
    flow_spend(emitter->flow, 0, handlers->count * 2);
    for (size_t i = 0; i < handlers->count; i++) {
        const struct handler *handler = &emitter->flow->handlers.items[handlers->items[i]];
        emit_handler(&emitter->out, (struct placed_handler){start, end, handler->target, handler->catch_type});
    }
}

void emit_displacement_handler(struct emitter *emitter, uint32_t index, label start)
{
    const struct displacement *displacement = plan_displacement_at(emitter->plan, index);
    if (!displacement)
        return;
    label end = label_here(&emitter->out);
    flow_spend(emitter->flow, 0, displacement->routes.count * 2);
    for (uint32_t i = 0; i < displacement->routes.count; i++) {
        const struct route *route = &displacement->routes.items[i];
        label target = route->slots.count > 0 ? stub_label(emitter, displacement, i) : route->target;
        emit_handler(&emitter->out, (struct placed_handler){start, end, target, route->catch_type});
    }
}

/* The new exception is on the stack. The others are in the state of the `resumed` site, or else in their locals. */
static void emit_stub(struct emitter *emitter, uint32_t index, const struct route *route, const struct site *resumed)
{
    struct assembler *out = &emitter->out;
    emitter_needs_stack(emitter, 2);
    emit_line_of(emitter, &emitter->flow->insns[index]);
    for (size_t i = 0; i < route->slots.count; i++) {
        if (resumed)
            emit_saved_value(emitter, resumed, route->slots.items[i]);
        else
            emit_load(out, TYPE_OBJECT, emitter_slot(emitter, route->slots.items[i]));
        emit_member(out, OP_INVOKESTATIC, &DISPLACES); /* new exception */
    }
    emit_op(out, OP_ATHROW);
}

static void emit_stubs_of(struct emitter *emitter, const struct displacement *displacement)
{
    struct assembler *out = &emitter->out;
    for (uint32_t i = 0; i < displacement->routes.count; i++) {
        if (displacement->routes.items[i].slots.count == 0)
            continue;
        label stub = stub_label(emitter, displacement, i);
        label_place(out, stub);
        emitter->frame_stack[0] = type_of_class(out->types, SLICE("java/lang/Throwable"));
        emit_state_frame(emitter, &displacement->state, displacement->empty, 0, 1);
        emit_stub(emitter, displacement->insn, &displacement->routes.items[i], NULL);
        emit_handlers_again(emitter, &flow_block_at(emitter->flow, displacement->insn)->handlers, stub,
                            label_here(out));
    }
}

void emit_displacement_stubs(struct emitter *emitter)
{
    for (size_t i = 0; i < emitter->plan->displacements.count && !emitter_is_too_large(emitter); i++)
        emit_stubs_of(emitter, &emitter->plan->displacements.items[i]);
}

label emit_resumed_displacement_handlers(struct emitter *emitter, const struct site *site, label start,
                                         label throw_path)
{
    const struct displacement *displacement = plan_displacement_at(emitter->plan, site->insn);
    label end = label_here(&emitter->out);
    label stubs = labels_new(&emitter->out, displacement->routes.count);
    flow_spend(emitter->flow, 0, displacement->routes.count * 2);
    for (uint32_t i = 0; i < displacement->routes.count; i++) {
        const struct route *route = &displacement->routes.items[i];
        label target = route->slots.count > 0 ? stubs + i : throw_path;
        emit_handler(&emitter->out, (struct placed_handler){start, end, target, route->catch_type});
    }
    return stubs;
}

void emit_resumed_displacement_stub(struct emitter *emitter, const struct site *site, const struct route *route)
{
    emit_stub(emitter, site->insn, route, site);
}
