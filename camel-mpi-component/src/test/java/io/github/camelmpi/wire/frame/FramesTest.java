package io.github.camelmpi.wire.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.camelmpi.wire.BufferPool;
import io.github.camelmpi.wire.ByteWriter;
import io.github.camelmpi.wire.MalformedDataException;
import io.github.camelmpi.wire.Slice;
import io.github.camelmpi.wire.payload.Payloads;
import io.github.camelmpi.wire.payload.Tag;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class FramesTest {

    private static final Slice VALUE =
            Slice.of(Payloads.encode(List.of(1, "two", Map.of(3L, new double[] {4}), new BigDecimal("5.5"))));
    private static final TaskDescriptor CALL = new TaskDescriptor(
            "runner",
            "task",
            5,
            VALUE,
            Map.of("trial", "1"),
            "logs",
            List.of(2, 1),
            new ResourceGrant(List.of(new ResourceGrant.Slot("host", "node", List.of(3), null)), true, false));
    private static final List<Frame> FRAMES = List.of(
            new Frame.Welcome(
                    new RankSettings(
                            Map.of("a", "A"),
                            Map.of("b", "B"),
                            "routes.yaml",
                            List.of(new RankSettings.RouteFile("routes.yaml", "/routes.yaml", new byte[] {1})),
                            true,
                            new ProgramSettings(
                                    List.of(
                                            new ProgramSpec(
                                                    "c",
                                                    "C",
                                                    new ProgramSpec.Persistent(true),
                                                    ProgramSpec.JsonForm.TEXT,
                                                    null),
                                            new ProgramSpec(
                                                    "g",
                                                    "G",
                                                    new ProgramSpec.OneShot("x", true),
                                                    ProgramSpec.JsonForm.VALUES,
                                                    "r")),
                                    null,
                                    true,
                                    "D",
                                    Map.of("f", "F"),
                                    "/e",
                                    "mpirun"),
                            "auto",
                            1,
                            2,
                            3,
                            4,
                            5),
                    4,
                    8),
            new Frame.Tasks(List.of(new Assignment(1, 2, CALL, VALUE), new Assignment(3, 4, CALL, VALUE))),
            new Frame.Recall(),
            new Frame.Cancel(new long[] {1, 2}),
            new Frame.Stop(),
            new Frame.Halt(),
            new Frame.Heartbeat(),
            new Frame.Named("key", List.of(0, 3)),
            new Frame.Ready(4, "host", 99, 1, "0", List.of("echo"), new RankHardware("node", "7", 3, List.of("0"))),
            new Frame.NotReady("why"),
            new Frame.Results(List.of(new Result(1, Result.Status.RETURNED, 7, VALUE, Slice.EMPTY))),
            new Frame.Returned(new long[] {}),
            new Frame.Progress(1, 2, 3),
            new Frame.Report(1, 2, 0.5),
            new Frame.StopEarly(1, 2),
            new Frame.Stuck(1),
            new Frame.Notice("subject", "text", true),
            new Frame.Stopped());

    @Property(seed = "2", tries = 50)
    void everyKindOfFrameSurvivesAStreamCutAnywhere(@ForAll @IntRange(min = 1, max = 400) int pieceBytes) {
        assertThat(FRAMES.stream().<Object>map(Object::getClass))
                .containsExactlyInAnyOrder((Object[]) Frame.class.getPermittedSubclasses());
        List<Packet> packets = read(stream(FRAMES), pieceBytes);
        assertThat(packets).allMatch(packet -> packet.job() == 7 && packet.rank() == 3);
        assertThat(packets.stream().map(Packet::frame).toList())
                .usingRecursiveComparison()
                .withEqualsForType((one, other) -> Arrays.equals(bytes(one), bytes(other)), Slice.class)
                .isEqualTo(FRAMES);
    }

    @Example
    void aLargePayloadIsNotCopiedIntoItsFrame() {
        Slice large = Slice.of(new byte[1 << 20]);
        Frame frame = new Frame.Tasks(List.of(new Assignment(1, 1, CALL, large), new Assignment(2, 1, CALL, VALUE)));
        assertThat(Packet.of(1, 1, frame).body()).contains(large);
        Frame.Tasks read =
                (Frame.Tasks) read(stream(List.of(frame)), 1000).get(0).frame();
        assertThat(bytes(read.assignments().get(1).input())).isEqualTo(bytes(VALUE));
    }

    @Example
    void aPayloadThatFillsItsFrameSharesItsArrayWithNothing() {
        Frame frame = new Frame.Results(List.of(
                new Result(1, Result.Status.RETURNED, 0, VALUE, VALUE),
                new Result(2, Result.Status.RETURNED, 0, Slice.of(new byte[2 << 20]), VALUE)));
        List<Result> read =
                ((Frame.Results) read(stream(List.of(frame)), 1000).get(0).frame()).results();

        assertThat(BufferPool.isOnlyUser(read.get(1).value())).isTrue();
        Arrays.fill(read.get(1).value().bytes(), (byte) -1);
        assertThat(List.of(
                        read.get(0).value(), read.get(0).headers(), read.get(1).headers()))
                .allSatisfy(small -> assertThat(bytes(small)).isEqualTo(bytes(VALUE)));
    }

    @Example
    void aRankReadsAnyPartOfABundleAsSingleTasks() {
        InputBatch bundle = new InputBatch(0, 0);
        List.of("a", "bb", "ccc", "").forEach(input -> bundle.add(Slice.of(Payloads.encode(input))));
        Frame frame = new Frame.Tasks(List.of(
                new Assignment(5, 1, CALL, 1, bundle.inputs(0, 1), Slice.EMPTY),
                new Assignment(8, 1, CALL, 3, bundle.inputs(1, 3), VALUE)));

        Frame.Tasks read = (Frame.Tasks) read(stream(List.of(frame)), 7).get(0).frame();

        assertThat(read.assignments())
                .map(task -> task.id() + " " + Payloads.decode(task.input()))
                .containsExactly("5 a", "8 bb", "9 ccc", "10 ");
    }

    @Property(seed = "3", tries = 3_000)
    void aDamagedFrameDecodesOrIsRefusedAsMalformed(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] stream = stream(List.of(FRAMES.get(random.nextInt(FRAMES.size()))));
        byte[] body = damage(Arrays.copyOfRange(stream, Packet.HEADER_BYTES, stream.length), random);
        assertMalformedAtWorst(catchThrowable(() -> FrameReader.read(Slice.of(body))));
    }

    @Property(seed = "4", tries = 3_000)
    void aDamagedPayloadDecodesOrIsRefusedAsMalformed(@ForAll long seed) {
        byte[] payload = damage(bytes(VALUE), new Random(seed));
        assertMalformedAtWorst(catchThrowable(() -> Payloads.decode(payload)));
    }

    @Property(seed = "5", tries = 100)
    void noiseOnTheLinkIsRefusedAsMalformed(@ForAll byte[] noise) {
        assertMalformedAtWorst(catchThrowable(() -> read(noise, 16).forEach(Packet::frame)));
    }

    @Example
    void aLengthBeyondTheLimitAndEndlessNestingAreRefused() {
        byte[] header = new byte[Packet.HEADER_BYTES];
        header[3] = 0x7f;
        assertThatThrownBy(() -> read(header, 12)).isInstanceOf(MalformedDataException.class);
        ByteWriter nested = new ByteWriter(16, 1 << 20);
        for (int depth = 0; depth < 100_000; depth++) {
            nested.putByte(Tag.LIST.ordinal()).putInt(1);
        }
        assertThatThrownBy(() -> Payloads.decode(nested.slice())).isInstanceOf(MalformedDataException.class);
    }

    private static void assertMalformedAtWorst(Throwable thrown) {
        assertThat(thrown == null || thrown instanceof MalformedDataException)
                .as("%s", thrown)
                .isTrue();
    }

    private static byte[] damage(byte[] bytes, Random random) {
        for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
            bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt() : random.nextInt(24));
        }
        return random.nextInt(4) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length + 4)) : bytes;
    }

    private static byte[] stream(List<Frame> frames) {
        PacketWriter writer = new PacketWriter(taken -> {});
        frames.forEach(frame -> writer.add(Packet.of(7, 3, frame)));
        ByteBuffer all = ByteBuffer.allocate((int) writer.remaining());
        while (writer.remaining() > 0) {
            writer.drainTo(all.limit(Math.min(all.capacity(), all.position() + 37)));
        }
        return all.array();
    }

    private static List<Packet> read(byte[] stream, int pieceBytes) {
        PacketReader reader = new PacketReader(1 << 20);
        List<Packet> packets = new ArrayList<>();
        for (int at = 0; at < stream.length; at += pieceBytes) {
            reader.read(ByteBuffer.wrap(stream, at, Math.min(pieceBytes, stream.length - at)), packets::add);
        }
        return packets;
    }

    private static byte[] bytes(Slice slice) {
        return Arrays.copyOfRange(slice.bytes(), slice.offset(), slice.offset() + slice.length());
    }

    @Property(seed = "3")
    void resultsSurviveOnBothSidesOfTheLimitsOfTheirShortForm(@ForAll long seed) {
        Random random = new Random(seed);
        long[] numbers = {-1, 0, 1, 32_768, 65_535, 65_536, 1L << 40};
        int[] lengths = {0, 1, 128, 255, 256, 5_000};
        List<Result> results = new ArrayList<>();
        for (int left = 1 + random.nextInt(20); left > 0; left--) {
            byte[] value = new byte[lengths[random.nextInt(lengths.length)]];
            random.nextBytes(value);
            results.add(new Result(
                    7 + numbers[random.nextInt(numbers.length)],
                    random.nextInt(8) == 0 ? Result.Status.THREW : Result.Status.RETURNED,
                    numbers[random.nextInt(numbers.length)],
                    Slice.of(value),
                    random.nextInt(8) == 0 ? VALUE : Slice.EMPTY));
        }
        Frame.Results read = (Frame.Results)
                read(stream(List.of(new Frame.Results(results))), 1000).get(0).frame();
        assertThat(List.copyOf(read.results()))
                .usingRecursiveComparison()
                .withEqualsForType((one, other) -> Arrays.equals(bytes(one), bytes(other)), Slice.class)
                .isEqualTo(results);
    }
}
