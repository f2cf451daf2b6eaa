package io.github.camelmpi.world.supervise;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class RestartPolicyTest {

    private final RestartPolicy policy = new RestartPolicy(2);

    @Test
    void delaysDoubleUntilTheRestartsRunOut() {
        assertThat(policy.afterDeath(false, false, 0)).hasValue(100_000_000);
        assertThat(policy.afterDeath(true, false, 0)).hasValue(0);
        assertThat(policy.afterDeath(false, false, 0)).hasValue(200_000_000);
        assertThat(policy.afterDeath(false, false, 0)).isEmpty();
    }

    @Test
    void finishedWorkOrASteadyMinuteStartsTheCountAfresh() {
        for (int death = 0; death < 10; death++) {
            assertThat(policy.afterDeath(false, true, 0)).hasValue(100_000_000);
            assertThat(policy.afterDeath(false, false, Duration.ofMinutes(1).toNanos()))
                    .hasValue(100_000_000);
        }
    }
}
