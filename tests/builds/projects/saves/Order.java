import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import kilim.Generator;
import kilim.Pausable;

/** "start" takes one step and leaves a save in the current folder. "resume" takes the other steps from that. */
public class Order extends Generator<String> implements Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public void execute() throws Pausable {
        this.yield("ordered");
        this.yield("paid");
        this.yield("shipped");
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("start")) {
            Order order = new Order();
            System.out.println(order.next());
            try (ObjectOutputStream out = new ObjectOutputStream(new FileOutputStream("order.save"))) {
                out.writeObject(order);
            }
        } else {
            try (ObjectInputStream in = new ObjectInputStream(new FileInputStream("order.save"))) {
                System.out.println(String.join(", ", (Order) in.readObject()));
            }
        }
    }
}
