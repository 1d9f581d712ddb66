import kilim.Pausable;
import probe.Box;
import probe.Program;
import probe.Step;

/** The JVM's lambda class casts, boxes and dereferences, so it must never be handed a dummy. */
public class MethodReferences extends Program {
    interface Mapper<A, B> {
        B map(A value) throws Pausable;
    }

    interface Combiner<A, B, C> {
        C combine(A first, B second) throws Pausable;
    }

    interface ToDouble {
        double of(int value) throws Pausable;
    }

    interface Sink<A> {
        void accept(A value) throws Pausable;
    }

    interface Sized {
        default int size() throws Pausable {
            return p(3);
        }

        static long twice(long n) throws Pausable {
            return p(n) * 2;
        }
    }

    static class Parent implements Sized {
        String name(String prefix) throws Pausable {
            return p(prefix) + "parent";
        }
    }

    static class Child extends Parent {
        String name(String prefix) throws Pausable {
            Mapper<String, String> inherited = super::name;
            return inherited.map(prefix) + " of child";
        }
    }

    static Integer boxed(Integer n) throws Pausable {
        return p(n + 1);
    }

    static <T> T same(T value) throws Pausable {
        return p(value);
    }

    static int count(String... texts) throws Pausable {
        return p(texts.length);
    }

    private char letter(int n) throws Pausable {
        return p((char) ('a' + n));
    }

    public void execute() throws Pausable {
        toPausable();
        toPlain();
        Mapper<Sized, Integer> unbound = Sized::size;
        try {
            unbound.map(null);
        } catch (NullPointerException e) {
            log(p("a real null still throws"));
        }
    }

    void toPausable() throws Pausable {
        show(Sized::twice, 4L);
        MethodReferences.<Integer, Long>show(Sized::twice, 5);
        show(Sized::size, new Child());
        show(Parent::size, new Child());
        show(new Child()::name, "bound ");
        show(this::letter, 2);
        show(MethodReferences::count, "one");
        for (ToDouble each : new ToDouble[] {
                     Sized::twice, MethodReferences::boxed, this::letter, MethodReferences::same, Program::p}) {
            log(each.of(6));
        }
        Combiner<Parent, String, Object> virtual = Parent::name;
        Combiner<MethodReferences, Byte, Character> hidden = MethodReferences::letter;
        log(virtual.combine(new Child(), "unbound ") + " " + hidden.combine(this, (byte) 1));
        Sink<Long> dropsWideResult = Sized::twice;
        dropsWideResult.accept(7L);
        Step step = new Box(1, 2L)::add;
        Step chained = step::apply;
        log(chained.apply(3, 4));
    }

    void toPlain() throws Pausable {
        show(String::length, "four");
        show(CharSequence::length, "five!");
        show("bound " ::concat, "plain");
        MethodReferences.<Integer, String>show(Long::toHexString, 255);
        show(StringBuilder::new, "constructed");
        show(Object::toString, 8);
        Mapper<Integer, int[]> array = int[] ::new;
        Mapper<int[], int[]> copy = int[] ::clone;
        Combiner<String, Long, Box> constructor = Box::new;
        Sink<Object> sink = Program::log;
        sink.accept(constructor.combine("" + copy.map(array.map(2)).length, 9L));
        ToDouble widens = Math::abs;
        log(widens.of(-3));
    }

    static <A, B> void show(Mapper<A, B> mapper, A value) throws Pausable {
        log(mapper.map(value));
    }
}
