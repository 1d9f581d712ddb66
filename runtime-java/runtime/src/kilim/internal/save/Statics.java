package kilim.internal.save;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The objects of a stack that belong to static fields, and so to no copy: what a paused method has read from one, and
 * what a loop over that has in hand.
 */
final class Statics {
    /** Null until there is one. */
    private Map<Object, StaticPath> paths;

    boolean isEmpty() {
        return paths == null;
    }

    Set<Object> objects() {
        return paths.keySet();
    }

    /** Null if it is not known to be one. */
    StaticPath pathTo(Object value) {
        return paths == null ? null : paths.get(value);
    }

    /** Whether one is among the parts of an array or a closure, or among theirs, for so many levels. */
    boolean areIn(Object holder, int levels) {
        Object[] parts = paths == null || holder == null || levels <= 0 ? null : Holders.partsOf(holder);
        for (int i = 0; parts != null && i < parts.length; i++) {
            if (paths.containsKey(parts[i]) || areIn(parts[i], levels - 1)) {
                return true;
            }
        }
        return false;
    }

    /** Notes what the site's static fields hold now. */
    void noteFields(Site site, int place) {
        for (int reference : site.statics) {
            Object value = site.twin.table.resolve(reference);
            if (isNew(value)) {
                paths = paths == null ? new IdentityHashMap<>() : paths;
                paths.put(value, new StaticPath(site.twin.table, reference, place));
            }
        }
    }

    /** Notes the elements in hand of the frame's loops over those. */
    void noteElements(Frame frame) {
        for (int i = 0; paths != null && i < frame.site.objects.length; i++) {
            Variable variable = frame.site.objects[i];
            Object value = frame.object(variable);
            if (value instanceof Loop) {
                noteElement((Loop) value);
            } else if (value instanceof Object[] && variable.value.name == null && !variable.isOnStack()) {
                noteElement(frame, (Object[]) value);
            }
        }
    }

    private void noteElement(Loop loop) {
        View view = loop.view();
        StaticPath field = fieldOf(view.source);
        if (field == null || loop.last() == null) {
            return;
        }
        if (view.kind == View.ENTRIES) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) loop.last();
            if (loop.isInHand()) {
                note(field, loop, StaticPath.ELEMENT_OR_KEY, entry.getKey());
                note(field, loop, StaticPath.VALUE, entry.getValue());
            }
        } else {
            note(field, loop, view.kind == View.VALUES ? StaticPath.VALUE : StaticPath.ELEMENT_OR_KEY, loop.last());
        }
    }

    private void note(StaticPath field, Loop loop, int part, Object value) {
        StaticPath path = isNew(value) ? field.find(loop.view(), part, value, loop.indexOfLast()) : null;
        if (path != null) {
            paths.put(value, path);
        }
    }

    /** The compiler gives a for-each loop over an array some locals with no names, of which one is the index. */
    private void noteElement(Frame frame, Object[] array) {
        StaticPath field = fieldOf(array);
        for (Variable each : frame.site.variables) {
            boolean mayBeIndex =
                    field != null && each.value.kind == Variable.INT && each.value.name == null && !each.isOnStack();
            int index = mayBeIndex ? (int) frame.number(each) : -1;
            if (index >= 0 && index < array.length && isNew(array[index])) {
                paths.put(array[index], field.then(StaticPath.ELEMENT_OR_KEY, index, null));
            }
        }
    }

    private StaticPath fieldOf(Object source) {
        StaticPath path = paths.get(source);
        return path != null && path.part == StaticPath.WHOLE ? path : null;
    }

    private boolean isNew(Object value) {
        return value != null && !ClassFacts.of(value).isValue && pathTo(value) == null;
    }
}
