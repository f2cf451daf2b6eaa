package io.github.camelmpi.world.remote.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ResumableChannelTest {

    @Property(seed = "9")
    void eachMessageArrivesOnceAndInOrderWhereverTheConnectionIsCut(@ForAll long seed) {
        Random random = new Random(seed);
        List<End> ends = List.of(new End(), new End());
        ends.forEach(End::reconnect);

        for (int step = 0; step < 300; step++) {
            int side = random.nextInt(2);
            switch (random.nextInt(10)) {
                case 0 -> ends.forEach(End::cut);
                case 1 -> ends.forEach(End::reconnect);
                case 2 -> ends.get(side).channel.keepAlive();
                case 3, 4, 5 -> ends.get(side).send();
                default -> ends.get(side).takeFrom(ends.get(1 - side));
            }
        }
        for (int round = 0; round < 2; round++) {
            ends.forEach(End::reconnect);
            while (ends.get(0).takeFrom(ends.get(1)) | ends.get(1).takeFrom(ends.get(0))) {
                assertThat(ends.get(0).received.size())
                        .isLessThanOrEqualTo(ends.get(1).sent.size());
            }
        }

        assertThat(ends.get(0).received).isEqualTo(ends.get(1).sent);
        assertThat(ends.get(1).received).isEqualTo(ends.get(0).sent);
        assertThat(ends).as("nothing is kept").allMatch(end -> end.channel.unacknowledgedBytes() == 0);
    }

    private static final class End {
        final ResumableChannel channel = new ResumableChannel();
        final Queue<byte[]> underWay = new ArrayDeque<>();
        final List<PilotMessage> sent = new ArrayList<>();
        final List<PilotMessage> received = new ArrayList<>();

        void send() {
            sent.add(new PilotMessage.Kill(sent.size()));
            channel.send(sent.get(sent.size() - 1));
        }

        boolean takeFrom(End other) {
            byte[] segment = other.underWay.poll();
            if (segment != null) {
                channel.receive(segment).ifPresent(received::add);
            }
            return segment != null;
        }

        void cut() {
            underWay.clear();
            channel.attach(null);
        }

        void reconnect() {
            underWay.clear();
            channel.attach(underWay::add);
        }
    }
}
