package harness.random;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A kind of collection or map for a program to loop over. A map's values are integers. */
final class Container {
    /** In an expression, # is the type of the elements or keys, and @ is a few of them. */
    static final List<Container> ALL = Arrays.asList(new Container("List", "fill(new ArrayList<#>(), @)", Trait.NULLS),
            new Container("List", "fill(new ArrayList<#>(), @)"),
            new Container("List", "fill(new LinkedList<#>(), @)", Trait.NULLS),
            new Container("List", "fill(new Vector<#>(), @)"),
            new Container("List", "fill(new CopyOnWriteArrayList<#>(), @)", Trait.SNAPSHOT),
            new Container("List", "Arrays.<#>asList(@)", Trait.FIXED_SIZE, Trait.NULLS),
            new Container("List", "List.<#>of(@)", Trait.IMMUTABLE, Trait.JAVA_11),
            new Container("List", "ImmutableList.<#>of(@)", Trait.IMMUTABLE),
            new Container("Queue", "fill(new ArrayDeque<#>(), @)", Trait.RING),
            new Container("Queue", "fill(new PriorityQueue<#>(), @)", Trait.FRAGILE),
            new Container("Queue", "fill(new ConcurrentLinkedQueue<#>(), @)", Trait.CONCURRENT),
            new Container("Set", "fill(new HashSet<#>(), @)", Trait.HASHED, Trait.NULLS),
            new Container("Set", "fill(new HashSet<#>(256), @)", Trait.HASHED),
            new Container("Set", "fill(new LinkedHashSet<#>(), @)", Trait.NULLS),
            new Container("Set", "fill(new TreeSet<#>(), @)"),
            new Container("Set", "fill(EnumSet.noneOf(Month.class), @)", Trait.ENUMS),
            new Container("Set", "fill(new ConcurrentSkipListSet<#>(), @)", Trait.CONCURRENT),
            new Container("Set", "Set.copyOf(Arrays.<#>asList(@))", Trait.IMMUTABLE, Trait.HASHED, Trait.JAVA_11),
            new Container("Set", "ImmutableSet.<#>of(@)", Trait.IMMUTABLE),
            new Container("Set", "ImmutableSortedSet.<#>of(@)", Trait.IMMUTABLE),
            new Container(
                    "Collection", "fill(HashMultiset.<#>create(), @)", Trait.HASHED, Trait.FRAGILE, Trait.LIBRARY),
            new Container("Collection", "fill(LinkedHashMultiset.<#>create(), @)", Trait.FRAGILE, Trait.LIBRARY),
            // Its iterator never ends if the next element is removed.
            new Container("Collection", "fill(TreeMultiset.<#>create(), @)", Trait.FIXED_SIZE),
            new Container("Map", "index(new HashMap<#, Integer>(), @)", Trait.HASHED, Trait.NULLS),
            new Container("Map", "index(new HashMap<#, Integer>(256), @)", Trait.HASHED),
            // Whether its iterator notices a new key depends on the capacity.
            new Container("Map", "index(new Hashtable<#, Integer>(), @)", Trait.HASHED, Trait.FIXED_SIZE),
            new Container("Map", "index(new LinkedHashMap<#, Integer>(), @)", Trait.NULLS),
            new Container("Map", "index(new LinkedHashMap<#, Integer>(8, 1, true), @)", Trait.ACCESS_ORDER),
            new Container("Map", "index(new TreeMap<#, Integer>(), @)", Trait.TREE),
            new Container("Map", "index(new EnumMap<Month, Integer>(Month.class), @)", Trait.ENUMS, Trait.FRAGILE),
            new Container("Map", "index(new ConcurrentHashMap<#, Integer>(), @)", Trait.HASHED, Trait.CONCURRENT),
            new Container("Map", "index(new ConcurrentSkipListMap<#, Integer>(), @)", Trait.CONCURRENT,
                    Trait.READ_ONLY_ENTRIES),
            new Container("Map", "ImmutableMap.copyOf(index(new LinkedHashMap<#, Integer>(), @))", Trait.IMMUTABLE));

    /** The interface by which a program knows it. */
    final String face;
    final String expression;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

    enum Trait {
        /** A copy may have another order. */
        HASHED,
        /** Its iterators are weakly consistent, and read ahead. */
        CONCURRENT,
        /** Its iterators see no changes, and make none. */
        SNAPSHOT,
        /** What a loop meets after an addition depends on the capacity, which a copy does not keep. */
        RING,
        /** Which entries a removal overwrites depends on the shape, which a copy does not keep. */
        TREE,
        /** No new iterator may be able to follow a loop under which it has changed. */
        FRAGILE,
        /** A change under a loop shows only in the size. */
        LIBRARY,
        IMMUTABLE,
        FIXED_SIZE,
        READ_ONLY_ENTRIES,
        /** Reading a value moves its entry. */
        ACCESS_ORDER,
        ENUMS,
        NULLS,
        JAVA_11
    }

    private Container(String face, String expression, Trait... traits) {
        this.face = face;
        this.expression = expression;
        Collections.addAll(this.traits, traits);
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean isMap() {
        return face.equals("Map");
    }

    boolean isList() {
        return face.equals("List");
    }
}
