package example;

import io.github.camelmpi.api.Task;
import io.github.camelmpi.api.TaskContext;
import java.util.StringJoiner;
import org.apache.camel.ConsumerTemplate;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;

/**
 * Factorises each number of a JMS queue on a remote cluster, and puts the answer in another queue. This machine needs only
 * Java and ssh; application.properties says where the cluster is.
 */
public final class Factors extends RouteBuilder {

    /** With numbers as arguments it sends those, prints the answers and stops. Without any, it serves the queue. */
    public static void main(String[] numbers) throws Exception {
        Main main = new Main();
        main.configure().addRoutesBuilder(new Factors());
        if (numbers.length == 0) {
            System.exit(main.run(numbers));
        }
        main.start();
        try (ProducerTemplate requests = main.getCamelContext().createProducerTemplate();
                ConsumerTemplate answers = main.getCamelContext().createConsumerTemplate()) {
            for (String number : numbers) {
                requests.sendBody("jms:numbers", number);
            }
            for (int left = numbers.length; left > 0; left--) {
                System.out.println(answers.receiveBody("jms:factors"));
            }
        } finally {
            main.stop();
        }
    }

    @Override
    public void configure() {
        // A message stays with the broker until its answer is there, however long the cluster's queue is.
        from("jms:numbers?transacted=true&concurrentConsumers=4")
                .convertBodyTo(Long.class)
                .to("mpi:submit:factorise")
                .to("jms:factors");
    }

    /** Runs on the ranks. */
    public static final class Factorise implements Task<Long, String> {
        @Override
        public String run(Long number, TaskContext context) {
            StringJoiner factors = new StringJoiner(" ", number + " = ", ", from " + context.host());
            long rest = number;
            for (long factor = 2; factor <= rest / factor; factor++) {
                for (; rest % factor == 0; rest /= factor) {
                    factors.add(Long.toString(factor));
                }
            }
            return (rest > 1 ? factors.add(Long.toString(rest)) : factors).toString();
        }
    }
}
