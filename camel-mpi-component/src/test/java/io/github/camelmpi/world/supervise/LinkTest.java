package io.github.camelmpi.world.supervise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.rank.Rank;
import io.github.camelmpi.transport.threads.ThreadTransport;
import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.link.LinkAddresses;
import io.github.camelmpi.wire.link.LinkListener;
import io.github.camelmpi.wire.link.Secret;
import io.github.camelmpi.world.TaskSpec;
import io.github.camelmpi.world.TestWorlds;
import io.github.camelmpi.world.World;
import io.github.camelmpi.world.launch.Job;
import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.local.EmbeddedLauncher;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkTest {

    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final Secret secret = Secret.random();

    @Test
    void theUnixSocketIsItsOwnersAlone(@TempDir Path folder) throws IOException {
        try (LinkListener listener = LinkListener.forJob(false, folder, secret)) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(listener.addresses()))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void peersWithoutTheSecretAreRefusedAndRankZeroStillGetsIn() throws Exception {
        try (LinkListener listener = new LinkListener(LOOPBACK, secret)) {
            String address = listener.addresses();
            CompletableFuture<SocketChannel> admitted = CompletableFuture.supplyAsync(() -> admit(listener));
            try (SocketChannel silent = connect(address);
                    SocketChannel wrong = connect(address);
                    SocketChannel right = connect(address)) {
                assertThat(greet(wrong, Secret.random())).isEmpty();
                connect(address).close();
                assertThat(admitted).isNotDone();
                assertThat(greet(right, secret)).hasSize(Secret.BYTES);
                try (SocketChannel in = admitted.join()) {
                    assertThat(in.getRemoteAddress()).isEqualTo(right.getLocalAddress());
                }
            }
        }
    }

    @Test
    void rankZeroRefusesAHostWithoutTheSecret() throws Exception {
        try (ServerSocketChannel impostor = ServerSocketChannel.open().bind(LOOPBACK)) {
            Map<String, String> environment = Map.of(
                    LinkAddresses.VARIABLE, LinkAddresses.format(List.of(impostor.getLocalAddress())),
                    Secret.VARIABLE, secret.reveal());
            CompletableFuture<Throwable> lost = new CompletableFuture<>();
            new Thread(() -> Rank.serve(ThreadTransport.create(1).get(0), environment, lost::complete)).start();
            try (SocketChannel peer = impostor.accept()) {
                peer.write(ByteBuffer.allocate(2 * Secret.BYTES));
                assertThat(lost.join()).hasMessageContaining("not this job's host");
            }
        }
    }

    @Test
    void aMalformedFrameEndsThatLaunchAndTheWorldServesAgain() {
        GarblingLauncher launcher = new GarblingLauncher();
        try (World world = TestWorlds.launchedBy(launcher)) {
            assertThatThrownBy(world::start).hasMessageContaining("malformed");
            world.start();
            assertThat(world.submit(TaskSpec.of("echo"), 1).join().get()).isEqualTo(1);
        }
    }

    /** Its first job knows the secret and then talks nonsense. */
    private static final class GarblingLauncher implements Launcher {
        private int launches;

        @Override
        public int size() {
            return 1;
        }

        @Override
        public Job launch(RankRange ranks, Path directory, Map<String, String> environment) {
            if (launches++ > 0) {
                return new EmbeddedLauncher(1).launch(ranks, directory, environment);
            }
            CompletableFuture<Job.Exit> exit = CompletableFuture.supplyAsync(() -> garble(environment));
            return new Job() {
                @Override
                public CompletableFuture<Exit> exit() {
                    return exit;
                }

                @Override
                public void kill() {}
            };
        }

        private static Job.Exit garble(Map<String, String> environment) {
            try (SocketChannel channel = connect(environment.get(LinkAddresses.VARIABLE))) {
                greet(channel, new Secret(environment.get(Secret.VARIABLE)));
                channel.write(ByteBuffer.wrap(new byte[] {-1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0}));
                Channels.newInputStream(channel).readAllBytes();
                return new Job.Exit(1, OptionalInt.empty(), "");
            } catch (IOException e) {
                return new Job.Exit(1, OptionalInt.empty(), e.toString());
            }
        }
    }

    private static SocketChannel connect(String address) throws IOException {
        return SocketChannel.open(LinkAddresses.parse(address).get(0));
    }

    /** Answers the challenge, and returns the host's proof if it sends one. */
    private static byte[] greet(SocketChannel channel, Secret secret) throws IOException {
        InputStream in = Channels.newInputStream(channel);
        byte[] hostNonce = in.readNBytes(Secret.BYTES);
        byte[] nonce = Secret.nonce();
        channel.write(ByteBuffer.wrap(nonce));
        channel.write(ByteBuffer.wrap(secret.proof(Secret.Side.RANK, hostNonce, nonce)));
        return in.readNBytes(Secret.BYTES);
    }

    private static SocketChannel admit(LinkListener listener) {
        try {
            return listener.admit(() -> false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
