import kilim.Pausable;
import probe.Program;

/** A resumed call goes to the receiver that it had, with no argument evaluated twice. */
public class Receivers extends Program {
    Node current;

    static class Node {
        String name(Receivers owner) throws Pausable {
            owner.current = new Other();
            return p("node");
        }

        int depth(Node next, int n) throws Pausable {
            return n == 0 ? p(0) : 1 + next.depth(this, n - 1);
        }
    }

    static class Other extends Node {
        String name(Receivers owner) throws Pausable {
            return p("other/") + super.name(owner);
        }

        int depth(Node next, int n) throws Pausable {
            return 100 + super.depth(next, n);
        }
    }

    public void execute() throws Pausable {
        current = new Node();
        log(current.name(this));
        log(current.name(this));
        Node node = new Node();
        log(node.depth(node = new Other(), p(5)));
        node = null;
        try {
            node.depth(null, p(1));
        } catch (NullPointerException e) {
            log("null, after the arguments");
        }
        for (int i = 0; i < 2; i++) {
            log((i == 0 ? new Node() : (Node) new Other()).name(this));
        }
    }
}
