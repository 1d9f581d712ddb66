package trial;

import java.io.Serializable;

/** An element that can change, and whose hash code is its identity's, so that each copy hashes differently. */
public final class Token implements Serializable, Comparable<Token> {
    private static final long serialVersionUID = 1L;

    public final int id;
    public int hits;

    public Token(int id) {
        this.id = id;
    }

    @Override
    public int compareTo(Token other) {
        return Integer.compare(id, other.id);
    }

    @Override
    public String toString() {
        return "t" + id + "+" + hits;
    }
}
