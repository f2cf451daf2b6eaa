package io.github.camelmpi.support.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class IdleStrategyTest {

    @Test
    void anEventLoopParksLongerTheLongerItIsIdleAndStartsAgainAfterWork() {
        IdleStrategy idle = IdleStrategy.eventLoop();
        assertThat(idle.spin()).isFalse();
        long shortest = idle.parkNanos();
        while (!idle.hasIdledFor(Duration.ofMillis(40))) {
            idle.idle();
        }
        assertThat(idle.parkNanos()).isEqualTo(IdleStrategy.MAX_EVENT_LOOP_PARK_NANOS);

        idle.reset();

        assertThat(idle.spin()).isFalse();
        assertThat(idle.parkNanos()).isEqualTo(shortest).isLessThan(IdleStrategy.MAX_EVENT_LOOP_PARK_NANOS);
    }

    @Test
    void aWaitForAPeerSpinsAtFirstAndKeepsAnInterruptThroughItsParks() {
        IdleStrategy idle = IdleStrategy.peerWait();
        assertThat(idle.spin()).isTrue();
        Thread.currentThread().interrupt();
        while (!idle.hasIdledFor(Duration.ofMillis(5))) {
            idle.idle();
        }
        assertThat(Thread.interrupted()).isTrue();
    }
}
