package inaccessible.library;

import kilim.Pausable;
import probe.Program;

/** Its public methods take and return classes that are not public. */
public class Shop {
    static class Ticket {
        public int inherited() throws Pausable {
            return Program.p(9);
        }
    }

    public static class OpenTicket extends Ticket {}

    private interface Voucher {}

    protected static class Crate {}

    public static class Receipt {
        public final int amount;

        public Receipt(Ticket ticket, int amount) {
            this.amount = price(ticket, amount);
        }
    }

    public static Ticket ticket() {
        return new Ticket();
    }

    public static OpenTicket open() {
        return new OpenTicket();
    }

    public static Ticket[][] tickets() {
        return new Ticket[][] {{ticket()}};
    }

    public static Voucher voucher() {
        return new Voucher() {};
    }

    public static int price(Ticket ticket, int n) {
        return ticket == null ? -n : n;
    }

    public static int count(Ticket[][] tickets, int n) {
        return tickets.length + n;
    }

    public static int redeem(Voucher voucher, Ticket ticket, int n) {
        return voucher == null ? 0 : price(ticket, n);
    }

    public static int slowly(Ticket ticket, Ticket[][] tickets) throws Pausable {
        return count(tickets, Program.p(price(ticket, 8)));
    }

    protected static Crate crate() {
        return new Crate();
    }

    protected static int weigh(Crate crate, int n) {
        return crate == null ? 0 : n;
    }

    protected int guarded() throws Pausable {
        return Program.p(20);
    }
}
