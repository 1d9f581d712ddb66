import java.util.ArrayList;
import kilim.Pausable;
import probe.Program;

/** Without frames, the type of a saved value is inferred where paths meet. */
public class MergedTypes extends Program {
    interface Named {
        String name() throws Pausable;
    }

    abstract static class Animal { int legs = 4; }

    static class Cat extends Animal implements Named {
        public String name() throws Pausable {
            return p("cat");
        }
    }

    static class Dog extends Animal implements Named {
        public String name() throws Pausable {
            return p("dog");
        }
    }

    static class Robot implements Named {
        public String name() throws Pausable {
            return p("robot");
        }
    }

    public void execute() throws Pausable {
        for (int i = 0; i < 2; i++) {
            Animal animal = new Cat();
            Named related = new Cat();
            Named unrelated = new Cat();
            Animal[][] animals = new Cat[][] {{new Cat()}};
            Named[] names = new Cat[] {new Cat()};
            Object mixed = new int[1];
            Object[] rows = new int[1][1];
            Cloneable copyable = new long[0];
            if (i == 1) {
                animal = new Dog();
                related = new Dog();
                unrelated = new Robot();
                animals = new Dog[][] {{new Dog()}};
                names = new Robot[] {new Robot()};
                mixed = new float[1];
                rows = new String[2];
                copyable = new ArrayList();
            }
            p();
            log(animal.legs + related.name() + unrelated.name() + animals[0][0].legs + names[0].name());
            log(mixed.getClass() + " " + rows.length + describe(copyable));
        }
    }

    static String describe(Cloneable value) throws Pausable {
        return p(value.getClass().getName());
    }
}
