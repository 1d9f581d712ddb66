package harness.random;

import harness.random.Container.Trait;
import harness.random.LoopScope.Home;
import harness.random.LoopScope.Loop;
import harness.random.LoopScope.Source;
import java.util.List;
import java.util.StringJoiner;

/** Writes a {@link LoopWriter}'s loops, and the statements that use their elements and change their collections. */
final class Loops {
    private static final String PAUSE = "p();\n";

    private final LoopWriter writer;

    Loops(LoopWriter writer) {
        this.writer = writer;
    }

    /** A loop over a new collection, one that is in scope, or that of the enclosing loop. It logs what it throws. */
    String loop(LoopScope outer) {
        LoopScope scope = outer.nested();
        boolean isNew = scope.sources.isEmpty() || writer.oneIn(3);
        String declaration = isNew ? writer.declare(scope, Home.LOCAL) : "";
        List<Source> declared = scope.sources.subList(outer.sources.size(), scope.sources.size());
        Loop loop = new Loop();
        loop.source = isNew ? writer.pick(declared) : likelySource(scope);
        loop.turn = writer.newName("turn");
        loop.element = writer.newName("x");
        String view = view(loop);
        // Only a table that no copy has rebuilt has a known order, and only if its keys hash by value.
        boolean isBlind = loop.source.container.has(Trait.HASHED) && loop.source.home != Home.STATIC
                          && (!isNew || loop.source.element.equals("Token"));
        String text = isBlind ? blindLoop(scope, loop, view) : sightedLoop(scope, loop, view);
        StringBuilder after = new StringBuilder();
        declared.forEach(source -> after.append(LoopWriter.show(source)));
        return "{\n" + declaration + LoopWriter.guarded(text) + after + "}\n";
    }

    private Source likelySource(LoopScope scope) {
        Source looped = scope.loops.isEmpty() ? null : writer.pick(scope.loops).source;
        return scope.sources.contains(looped) && !writer.oneIn(4) ? looped : writer.pick(scope.sources);
    }

    /** Chooses what the loop goes over, and sets its type. */
    private String view(Loop loop) {
        Source source = loop.source;
        Container container = source.container;
        String view = source.name;
        loop.type = source.element;
        loop.isReadOnly = container.has(Trait.IMMUTABLE);
        // A wrapper or a part of a static collection is a new object, which is saved with all that it refers to.
        if (source.home != Home.STATIC && writer.oneIn(7)) {
            loop.isReadOnly = true;
            view = "Collections.unmodifiable" + container.face.replace("Queue", "Collection") + "(" + view + ")";
        } else if (container.isList() && writer.oneIn(4)) {
            return view + ".subList(" + writer.below(2) + ", " + view + ".size() - " + writer.below(2) + ")";
        } else if (!container.isMap() && source.home != Home.STATIC && writer.oneIn(60) && writer.dares()) {
            loop.isReadOnly = true;
            return "Iterables.unmodifiableIterable((Iterable<" + loop.type + ">) " + view + ")";
        }
        if (!container.isMap()) {
            return view;
        }
        String part = writer.pick("keySet", "values", "entrySet", "entrySet");
        if (!part.equals("keySet")) {
            loop.type = part.equals("values") ? "Integer" : "Map.Entry<" + source.element + ", Integer>";
        }
        return view + "." + part + "()";
    }

    /** The loop up to its body, in which the element and the turn are set. */
    private String head(Loop loop, String view) {
        String counter = writer.newName("i");
        String text = "int " + counter + " = 0;\n";
        String turn = "int " + loop.turn + " = " + counter + "++;\n";
        String element = loop.type + " " + loop.element;
        if (view.endsWith(".values()") && loop.source.home != Home.STATIC && writer.oneIn(6) && writer.dares()) {
            String held = writer.newName("view");
            return text + "Collection<Integer> " + held + " = " + view + ";\nfor (" + element + " : " + held + ") {\n"
                    + turn;
        }
        if (!writer.oneIn(3)) {
            return text + "for (" + element + " : " + view + ") {\n" + turn;
        }
        loop.iterator = writer.newName("it");
        return text + "Iterator<" + loop.type + "> " + loop.iterator + " = " + view + ".iterator();\n" + maybePause()
                + "while (" + loop.iterator + ".hasNext()) {\n" + turn + maybePause() + element + " = " + loop.iterator
                + ".next();\n";
    }

    private String maybePause() {
        return writer.oneIn(3) ? PAUSE : "";
    }

    private String sightedLoop(LoopScope outer, Loop loop, String view) {
        String head = head(loop, view);
        LoopScope scope = outer.nested();
        scope.loops.add(loop);
        String body = writer.block(scope) + PAUSE + (writer.oneIn(4) ? "" : "log(" + loop.element + ");\n");
        String removal = loop.iterator == null ? "" : removal(scope, loop, loop.turn + " % 2 == " + writer.below(2));
        // An EnumMap's entry that has been removed shows its identity's hash code.
        if (!removal.isEmpty() && loop.hasEntries()
                && (loop.source.container.has(Trait.ENUMS) || isCopied(loop.source, Trait.TREE))) {
            loop.element = null;
        }
        body += removal + (writer.oneIn(2) ? change(scope) : useElement(scope))
                + (writer.oneIn(8) ? "if (" + loop.turn + " == 2) break;\n" : "");
        if (loop.element != null && loop.hasEntries() && writer.oneIn(8) && writer.dares()) {
            String kept = writer.newName("kept");
            return loop.type + " " + kept + " = null;\n" + head + "if (" + loop.turn + " == 1) " + kept + " = "
                    + loop.element + ";\n" + body + "}\n" + PAUSE + "log(" + kept + ");\n";
        }
        return head + body + "}\n";
    }

    /**
     * A loop whose order differs from run to run. It notes the order as it starts, and logs whether it keeps to it. It
     * treats all elements alike, and if it changes them, nothing within it may look.
     */
    private String blindLoop(LoopScope outer, Loop loop, String view) {
        String order = writer.newName("order");
        String head = "List<Object> " + order + " = order(" + view + ");\n" + head(loop, view);
        String change = writer.oneIn(2) ? blindChange(outer, loop) : "";
        LoopScope scope = outer.nested();
        if (change.isEmpty()) {
            scope.frozen.add(loop.source);
        } else {
            scope.hide(loop.source);
        }
        Loop unseen = loop.copy();
        unseen.element = null;
        scope.loops.add(unseen);
        return head + LoopWriter.guarded(writer.block(scope)) + PAUSE + "log(Objects.equals(keyOf(" + loop.element
                + "), " + order + ".get(" + loop.turn + ")));\n" + change + "}\n";
    }

    private String blindChange(LoopScope scope, Loop loop) {
        Source source = loop.source;
        if (loop.iterator != null && writer.oneIn(2)) {
            return removal(scope, loop, "number(" + loop.element + ") % 2 == 0");
        }
        if (mayReshape(scope, source) && !mayLoseItsLoops(source.container) && source.element.equals("Token")
                && writer.oneIn(2)) {
            return "if (" + loop.turn + " == 1) " + add(source, "new Token(9)") + maybePause();
        }
        return write(scope, loop, "p(1)");
    }

    private String removal(LoopScope scope, Loop loop, String condition) {
        Container container = loop.source.container;
        boolean isRisky =
                mayLoseItsLoops(container) || hidesChanges(container) && scope.loopsOver(loop.source).size() > 1;
        if (loop.isReadOnly || container.has(Trait.SNAPSHOT) || !mayReshape(scope, loop.source)
                || wouldShowShape(scope, loop.source, loop) || isRisky && !writer.dares()) {
            return "";
        }
        return "if (" + condition + ") " + loop.iterator + ".remove();\n" + maybePause();
    }

    private static boolean mayLoseItsLoops(Container container) {
        return container.has(Trait.CONCURRENT) || container.has(Trait.FRAGILE);
    }

    /** Whether a loop may neither fail nor be followed once something else has added or removed. */
    private static boolean hidesChanges(Container container) {
        return container.has(Trait.FRAGILE) || container.has(Trait.RING) || container.has(Trait.ENUMS)
                || container.has(Trait.READ_ONLY_ENTRIES);
    }

    private static boolean isCopied(Source source, Trait trait) {
        return source.home != Home.STATIC && source.container.has(trait);
    }

    /** Whether a removal could overwrite the entry of any loop but the remover, which may be null. */
    private static boolean wouldShowShape(LoopScope scope, Source source, Loop remover) {
        return isCopied(source, Trait.TREE)
                && scope.loopsOver(source).stream().anyMatch(loop -> loop != remover && loop.hasEntries());
    }

    /** Reads or writes an element that is in hand, across a pause. */
    String useElement(LoopScope scope) {
        if (scope.loopsInHand().isEmpty()) {
            return PAUSE;
        }
        Loop loop = writer.pick(scope.loopsInHand());
        String write = writer.oneIn(3) ? "" : write(scope, loop, writer.number(scope));
        return write.isEmpty() ? "log(p(" + loop.element + "));\n" : write;
    }

    private String write(LoopScope scope, Loop loop, String amount) {
        if (loop.type.equals("Token") && writer.changesObjects && !scope.frozen.contains(loop.source)) {
            return loop.element + ".hits += " + amount + ";\n";
        }
        if (!loop.hasEntries() || loop.isReadOnly || loop.source.container.has(Trait.READ_ONLY_ENTRIES)
                || !mayWrite(scope, loop.source)) {
            return "";
        }
        return loop.element + ".setValue(" + loop.element + ".getValue() + " + amount + ");\n";
    }

    private boolean mayWrite(LoopScope scope, Source source) {
        if (scope.frozen.contains(source) || source.container.has(Trait.IMMUTABLE)) {
            return false;
        }
        if (source.home != Home.STATIC) {
            return writer.changesObjects;
        }
        return writer.reshapesStatics || !source.container.has(Trait.ACCESS_ORDER);
    }

    private boolean mayReshape(LoopScope scope, Source source) {
        return mayWrite(scope, source) && !source.container.has(Trait.FIXED_SIZE)
                && (source.home != Home.STATIC || writer.reshapesStatics);
    }

    /** Changes a collection, at one turn of each loop over it, so that those end. */
    String change(LoopScope scope) {
        if (scope.sources.isEmpty()) {
            return PAUSE;
        }
        Source source = likelySource(scope);
        String change = mayReshape(scope, source) && !writer.oneIn(4) ? reshape(scope, source) : replace(scope, source);
        if (change.isEmpty()) {
            return LoopWriter.show(source);
        }
        StringJoiner condition = new StringJoiner(" && ", "if (", ") ").setEmptyValue("");
        scope.loopsOver(source).forEach(loop -> condition.add(loop.turn + " == " + writer.below(3)));
        return condition + "{\n" + maybePause() + change + (writer.oneIn(4) ? "" : PAUSE) + "}\n";
    }

    /** Changes an element or a value, and not the size. */
    private String replace(LoopScope scope, Source source) {
        if (!mayWrite(scope, source)) {
            return "";
        }
        boolean hasReadAhead = source.container.has(Trait.READ_ONLY_ENTRIES) && !scope.loopsOver(source).isEmpty();
        if (source.container.isMap() && (!hasReadAhead || writer.dares())) {
            return source.name + ".replace(" + key(scope, source) + ", " + writer.number(scope) + ");\n";
        }
        return source.container.isList()
                ? source.name + ".set(" + writer.below(2) + ", p(" + writer.literal(source.element) + "));\n"
                : "";
    }

    private String reshape(LoopScope scope, Source source) {
        Container container = source.container;
        boolean isWatched = mayLoseItsLoops(container) && !scope.loopsOver(source).isEmpty();
        boolean mayWrapEnumMap = container.isMap() && source.element.equals("Month")
                                 && scope.loopsOver(source).stream().anyMatch(loop -> loop.isReadOnly);
        if ((hidesChanges(container) || mayWrapEnumMap) && !scope.loopsOver(source).isEmpty() && !writer.dares()) {
            return "";
        }
        // Whether a loop over a ConcurrentHashMap meets a new key depends on the capacity.
        boolean wouldShowCapacity = isWatched && container.has(Trait.CONCURRENT) && container.has(Trait.HASHED)
                                    || isCopied(source, Trait.RING) && !scope.loopsOver(source).isEmpty();
        String add = wouldShowCapacity ? "" : add(source, writer.literal(source.element));
        if (writer.oneIn(2) || wouldShowShape(scope, source, null) || isWatched && !writer.dares()) {
            return add;
        }
        String remove = source.name + ".remove(" + key(scope, source) + ");\n";
        switch (writer.below(6)) {
        case 0:
            return source.name + ".clear();\n";
        case 1:
            return container.has(Trait.LIBRARY) ? remove : remove + add;
        case 2:
            return container.face.equals("Queue") ? source.name + ".poll();\n" : remove;
        case 3:
            return container.isList() ? source.name + ".add(0, " + key(scope, source) + ");\n" : remove;
        default:
            return remove;
        }
    }

    private static String add(Source source, String element) {
        return source.name + (source.container.isMap() ? ".put(" + element + ", 5);\n" : ".add(" + element + ");\n");
    }

    /** An element or key that may be in the collection: often the one in hand. */
    private String key(LoopScope scope, Source source) {
        for (Loop loop : scope.loopsOver(source)) {
            if (loop.element != null && (loop.hasEntries() || loop.type.equals(source.element)) && !writer.oneIn(3)) {
                return loop.element + (loop.hasEntries() ? ".getKey()" : "");
            }
        }
        return writer.literal(source.element);
    }
}
