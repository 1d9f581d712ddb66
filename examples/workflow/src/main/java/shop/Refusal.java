package shop;

/** A final no, after which an order compensates. After any other exception, it is tried again from its last save. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    Refusal(String reason) {
        super(reason);
    }
}
