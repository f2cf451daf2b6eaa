package io.github.camelmpi.examples.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.camelmpi.examples.Commands;
import jakarta.jms.Connection;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.activemq.broker.BrokerService;
import org.apache.activemq.command.ActiveMQQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DailyArchiveTest {

    private static final int MESSAGES = 300;
    private static final List<String> POISONED = List.of("[5, -1]", "not JSON", "[\"seven\"]");
    private static final String EACH_ONCE = """
            import glob, h5py, sys
            rows = [row for name in glob.glob(sys.argv[1] + '/*.h5') for f in [h5py.File(name)] for row in zip(f['number'][()], f['steps'][()], strict=True)]
            assert sorted(number for number, _ in rows) == list(range(1, 901)), len(rows)
            assert dict(rows)[27] == 111
            """;

    @TempDir
    Path folder;

    private final BrokerService broker = new BrokerService();
    private Process host;

    @AfterEach
    void stop() throws Exception {
        host.destroyForcibly().waitFor();
        broker.stop();
    }

    @Test
    @Tag("full")
    void everyMessageIsInTheFileOnceThoughRanksAndHostAreKilled() throws Exception {
        broker.setPersistent(false);
        broker.setUseJmx(false);
        String address = broker.addConnector("tcp://127.0.0.1:0")
                .getConnectUri()
                .toString()
                .replaceFirst("//.*:", "//127.0.0.1:");
        broker.start();
        try (Connection connection = new ActiveMQConnectionFactory(address).createConnection()) {
            connection.start();
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            var numbers = session.createProducer(session.createQueue("numbers"));
            for (int i = 0; i < MESSAGES; i++) {
                numbers.send(session.createTextMessage(
                        List.of(3 * i + 1, 3 * i + 2, 3 * i + 3).toString()));
                if (i % 100 == 50) {
                    numbers.send(session.createTextMessage(POISONED.get(i / 100)));
                }
            }

            startHost(address);
            for (int kill = 1; kill <= 4; kill++) {
                long mark = MESSAGES - 50L * kill;
                await().atMost(Duration.ofMinutes(2))
                        .pollInterval(Duration.ofMillis(7))
                        .until(() -> waiting() <= mark);
                if (kill % 2 == 0) {
                    host.destroyForcibly().waitFor();
                    startHost(address);
                } else {
                    host.descendants()
                            .filter(child -> child.info().command().orElse("").endsWith("/java"))
                            .findFirst()
                            .orElseThrow()
                            .destroyForcibly();
                }
            }
            await().atMost(Duration.ofMinutes(2)).until(() -> waiting() == 0);

            List<String> dead = new ArrayList<>();
            for (Enumeration<?> all = session.createBrowser(session.createQueue("numbers.dead"))
                            .getEnumeration();
                    all.hasMoreElements(); ) {
                dead.add(((TextMessage) all.nextElement()).getText());
            }
            assertThat(dead).containsExactlyInAnyOrderElementsOf(POISONED);
        }
        Commands.run("", folder.resolve("check.log"), Commands.PYTHON, "-c", EACH_ONCE, folder.toString());
    }

    private long waiting() throws Exception {
        return broker.getDestination(new ActiveMQQueue("numbers"))
                .getDestinationStatistics()
                .getMessages()
                .getCount();
    }

    private void startHost(String address) throws IOException {
        host = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        DailyArchive.class.getName(),
                        address,
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(new File("target/daily-archive.log")))
                .start();
    }
}
