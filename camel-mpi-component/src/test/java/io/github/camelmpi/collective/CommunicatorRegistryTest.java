package io.github.camelmpi.collective;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.THROWABLE;

import io.github.camelmpi.api.Communicators;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CommunicatorRegistryTest {

    private final Ranks ranks = new Ranks(4);

    @AfterEach
    void close() {
        ranks.close();
    }

    @Test
    void disjointGroupsAreCreatedAtOnceAndOutliveTheirTask() {
        ranks.run((session, rank) ->
                session.communicators().create("group " + rank % 2, List.of(rank % 2 + 2, rank % 2)));

        assertThat(ranks.run((session, rank) ->
                        session.communicators().get("group " + rank % 2).allGather(rank, Integer.class)))
                .containsExactly(List.of(2, 0), List.of(3, 1), List.of(2, 0), List.of(3, 1));
        assertThat(ranks.run((session, rank) -> session.communicators().exists("group 0")))
                .containsExactly(true, false, true, false);
    }

    @Test
    void creatingAgainReturnsItEvenIfOnlySomeMembersKnewTheKey() {
        List<Integer> all = List.of(0, 1, 2, 3);
        ranks.ranks.get(2).register("all", all);

        assertThat(ranks.run((session, rank) -> session.communicators().create("all", all)
                        == session.communicators().create("all", all, "again")))
                .containsOnly(true);
    }

    @Test
    void mistakesNameTheKey() {
        ranks.ranks.get(0).register("left", List.of(0, 1));
        ranks.ranks.get(0).register("right", List.of(2, 3));

        assertThat(refusal(named -> named.get("lfet")))
                .isEqualTo("there is no communicator lfet; there are [left, right]");
        assertThat(refusal(named -> named.create("left", List.of(0, 2))))
                .isEqualTo("communicator left exists over [0, 1], not over [0, 2]");
        assertThat(refusal(named -> named.get("right"))).contains("rank 0 is not a member of communicator right");
        assertThat(refusal(named -> named.create("wide", List.of(0, 9))))
                .contains("communicator wide is missing rank 9");
        assertThat(refusal(named -> named.create("twice", List.of(0, 0))))
                .contains("communicator twice names a rank twice");
    }

    @Test
    void membersThatDisagreeOnTheMembersCreateNothing() {
        List<Object> ends = ranks.run((session, rank) ->
                rank > 1 ? 0 : session.communicators().create("pair", List.of(rank, 1 - rank)));

        assertThat(ends.subList(0, 2))
                .allSatisfy(end ->
                        assertThat(end).asInstanceOf(THROWABLE).hasMessageContainingAll("pair", "[0, 1]", "[1, 0]"));
        assertThat(ranks.run((session, rank) -> session.communicators().exists("pair")))
                .containsOnly(false);
    }

    @Test
    void creationsWithDifferentHashKeysDoNotMeet() {
        List<Object> ends = ranks.run(
                (session, rank) -> rank > 1 ? 0 : session.communicators().create("pair", List.of(0, 1), "run " + rank));

        assertThat(ends.get(0)).asInstanceOf(THROWABLE).hasMessageContainingAll("hash key run 0", "hash key run 1");
    }

    @Test
    void theDeadlineNamesWhoIsMissing() {
        CountDownLatch busy = new CountDownLatch(1);
        try (Ranks hasty = new Ranks(3, Duration.ofMillis(200))) {
            List<CompletableFuture<Object>> ends = hasty.start((session, rank) -> {
                if (rank > 0) {
                    busy.await();
                }
                return session.communicators().create("trio", List.of(0, 1, 2));
            });

            assertThat(ends.get(0).join())
                    .asInstanceOf(THROWABLE)
                    .hasMessageContainingAll("creation of communicator trio", "ranks 1-2: missing");
            busy.countDown();
        }
    }

    private String refusal(Function<Communicators, Object> mistake) {
        return ((Throwable) ranks.run((session, rank) -> rank == 0 ? mistake.apply(session.communicators()) : 0)
                        .get(0))
                .getMessage();
    }
}
