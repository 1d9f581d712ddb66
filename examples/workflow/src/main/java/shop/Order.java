package shop;

import java.time.Duration;
import java.time.Instant;
import kilim.Pausable;

/** An order, from the reservation to the receipt. Its variables and its place in the code are its whole state. */
final class Order extends Workflow {
    private static final long serialVersionUID = 1L;
    private static final int POSTAGE = 5;
    private static final int NEEDS_APPROVAL = 100;
    private static final Duration COOLING_OFF = Duration.ofSeconds(1);

    private final String item;
    private final int price;
    private final Instant answerBy;

    Order(String id, String item, int price, Instant answerBy) {
        super(id);
        this.item = item;
        this.price = price;
        this.answerBy = answerBy;
    }

    @Override
    public void execute() throws Pausable, Refusal {
        try {
            step("reserve", key -> services.warehouse().reserve(key, item));
            undoWith("release", key -> services.warehouse().release(key, item));

            int amount = price + POSTAGE;
            step("charge", key -> services.bank().charge(key, amount));
            undoWith("refund", key -> services.bank().refund(key, amount));

            if (price >= NEEDS_APPROVAL) {
                step("ask", key -> services.mail().send(key, "manager", "please approve the " + item));
                awaitApproval();
            }
            sleep(COOLING_OFF);
            step("ship", key -> services.warehouse().ship(key, item));
            step("receipt", key -> services.mail().send(key, "customer", "you paid " + amount));
        } catch (Refusal refusal) {
            String reason = refusal.getMessage();
            compensate();
            step("apology", key -> services.mail().send(key, "customer", "sorry, " + reason));
        }
    }

    private void awaitApproval() throws Pausable, Refusal {
        while (!services.answers().has(id) && Instant.now().isBefore(answerBy)) {
            pauseUntil(answerBy);
        }
        Answer answer = services.answers().settle(id, Answer.NONE);
        if (answer != Answer.YES) {
            throw new Refusal(answer == Answer.NO ? "the manager said no" : "nobody approved it in time");
        }
    }
}
