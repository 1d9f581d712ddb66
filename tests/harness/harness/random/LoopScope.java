package harness.random;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The collections that a {@link LoopWriter}'s code can name, and the loops that it is in. A block works on a copy. */
final class LoopScope {
    final List<Source> sources = new ArrayList<>();
    /** Those that it must not change. */
    final List<Source> frozen = new ArrayList<>();
    /** Outermost first, the callers' included. */
    final List<Loop> loops = new ArrayList<>();
    boolean hasThis;

    enum Home { LOCAL, FIELD, STATIC }

    /** A variable that holds a collection or a map. Nothing else refers to that. */
    static final class Source {
        String name;
        Home home;
        Container container;
        /** The type of its elements or keys. */
        String element;

        String type() {
            return container.face + "<" + element + (container.isMap() ? ", Integer>" : ">");
        }
    }

    static final class Loop {
        Source source;
        /** A final variable that counts the turns from 0. */
        String turn;
        String type;
        /** The variable with the element, or null where that must not be used. */
        String element;
        /** Null for a for-each loop, and in a callee. */
        String iterator;
        /** Whether it goes through a view that cannot write. */
        boolean isReadOnly;

        boolean hasEntries() {
            return type.startsWith("Map.Entry");
        }

        Loop copy() {
            Loop copy = new Loop();
            copy.source = source;
            copy.turn = turn;
            copy.type = type;
            copy.element = element;
            copy.iterator = iterator;
            copy.isReadOnly = isReadOnly;
            return copy;
        }
    }

    LoopScope nested() {
        LoopScope inner = new LoopScope();
        inner.sources.addAll(sources);
        inner.frozen.addAll(frozen);
        loops.forEach(loop -> inner.loops.add(loop.copy()));
        inner.hasThis = hasThis;
        return inner;
    }

    /** For another method, which is given the local collections and the elements, but not the iterators. */
    LoopScope callee(boolean keepsThis) {
        LoopScope inner = nested();
        inner.loops.forEach(loop -> loop.iterator = null);
        inner.hasThis &= keepsThis;
        inner.sources.removeIf(source -> source.home == Home.FIELD && !inner.hasThis);
        return inner;
    }

    void hide(Source source) {
        sources.remove(source);
        frozen.add(source);
        loopsOver(source).forEach(loop -> loop.element = null);
    }

    List<Loop> loopsOver(Source source) {
        return loops.stream().filter(loop -> loop.source == source).collect(Collectors.toList());
    }

    List<Loop> loopsInHand() {
        return loops.stream().filter(loop -> loop.element != null).collect(Collectors.toList());
    }

    /** Declarations of all the local variables that a callee may use. */
    List<String> parameters() {
        List<String> parameters = new ArrayList<>();
        sources.stream().filter(s -> s.home == Home.LOCAL).forEach(s -> parameters.add(s.type() + " " + s.name));
        loops.forEach(loop -> parameters.add("int " + loop.turn));
        loopsInHand().forEach(loop -> parameters.add(loop.type + " " + loop.element));
        return parameters;
    }
}
