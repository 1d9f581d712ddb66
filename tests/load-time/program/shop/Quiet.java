package shop;

/** The classes in this file never name the runtime, and all but {@link Fixed} need weaving. */
class Quiet {
    static Shop.Price lambda() {
        return count -> count + 1;
    }
}

class Doubled extends Shop.Slow {
    @Override
    public int of(int count) {
        return 2 * count;
    }
}

class Fixed {
    public int of(int count) {
        return 99;
    }
}

class Inherited extends Fixed implements Shop.Price {}
