package inaccessible;

import inaccessible.library.Shop;
import kilim.Pausable;
import probe.Program;

/** Holds values across pauses whose classes it may not name, and so may not cast to. */
public class Main extends Program {
    static class Branch extends Shop {
        int fromProtected() throws Pausable {
            return weigh(crate(), p(1)) + guarded();
        }
    }

    public void execute() throws Pausable {
        log(Shop.price(Shop.ticket(), p(2)));
        log(Shop.count(Shop.tickets(), p(3)));
        log(Shop.redeem(Shop.voucher(), Shop.ticket(), p(4)));
        log(new Branch().fromProtected());
        log(new Shop.Receipt(Shop.ticket(), p(5)).amount);
        log(Shop.slowly(Shop.ticket(), Shop.tickets()));
        log(Shop.price(Shop.tickets()[p(0)][p(0)], 6));
        log(Shop.open().inherited());
        for (int i = 0; i < 2; i++) {
            log(Shop.price(i == 0 ? Shop.ticket() : null, p(7)));
        }
    }
}
