package io.github.camelmpi.examples.jms;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.api.PayloadException;
import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import io.github.camelmpi.api.TaskFailedException;
import io.github.camelmpi.component.MpiHeaders;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/**
 * Each message of the queue {@code numbers} is a JSON array of numbers. The ranks follow each number's Collatz sequence,
 * and the results become rows of that day's file. Its arguments are the broker's address and the folder for the files.
 *
 * <p>A message stays with the broker until its rows are in the file. If the host dies between the two, the broker
 * delivers it again, and the write's key keeps it from being added twice.
 */
public final class DailyArchive extends RouteBuilder {

    private final String folder;

    private DailyArchive(String folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws Exception {
        ActiveMQConnectionFactory broker = new ActiveMQConnectionFactory(arguments[0]);
        // An outage is no fault of a message, however long it lasts.
        broker.getRedeliveryPolicy().setMaximumRedeliveries(-1);
        Main camel = new Main();
        camel.bind("broker", broker);
        camel.addProperty("camel.component.mpi.ranks", "2");
        camel.addProperty("camel.component.mpi.tasks[collatz]", Collatz.class.getName());
        camel.configure().addRoutesBuilder(new DailyArchive(arguments[1]));
        System.exit(camel.run(new String[0]));
    }

    @Override
    @SuppressWarnings("unchecked") // Camel's generic varargs
    public void configure() {
        from("jms:numbers?transacted=true")
                .convertBodyTo(String.class)
                .setProperty("message", body())
                // What fails in the scatter is the message's own fault. Any other failure rolls back.
                .doTry()
                .to("mpi:scatter:collatz?resultType=" + Row.class.getName())
                .doCatch(TaskFailedException.class, InvalidInputException.class, PayloadException.class)
                .setHeader("reason", exceptionMessage())
                .setBody(exchangeProperty("message"))
                .to("jms:numbers.dead?transacted=true")
                .stop()
                .end()
                .setHeader(MpiHeaders.WRITE_KEY, header("JMSMessageID"))
                // The day on which it was sent, so that a message that comes again after midnight finds its key.
                .toF(
                        "mpi:write?fileExist=Extend&directory=RAW(%s)&file=${date-with-timezone:header.JMSTimestamp:UTC:yyyy-MM-dd}.h5",
                        folder);
    }

    public record Row(long number, int steps) {}

    /** Runs on the ranks. */
    public static final class Collatz implements Task<Long, Row> {
        @Override
        public Row run(Long number, TaskContext context) {
            if (number < 1) {
                throw new IllegalArgumentException(number + " is not positive");
            }
            int steps = 0;
            for (long at = number; at > 1; steps++) {
                at = at % 2 == 0 ? at / 2 : Math.addExact(Math.multiplyExact(3, at), 1);
            }
            return new Row(number, steps);
        }
    }
}
