package io.github.camelmpi.world.supervise;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.world.schedule.Blame;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RestartPolicyTest {

    private final RestartPolicy policy = new RestartPolicy(2);

    @Test
    void delaysDoubleUntilTheRestartsRunOut() {
        assertThat(policy.afterDeath(Blame.JOB, false, 0)).hasValue(100_000_000);
        assertThat(policy.afterDeath(Blame.UNCLEAR, false, 0)).hasValue(0);
        assertThat(policy.afterDeath(Blame.JOB, false, 0)).hasValue(200_000_000);
        assertThat(policy.afterDeath(Blame.JOB, false, 0)).isEmpty();
    }

    @Test
    void finishedWorkOrASteadyMinuteStartsTheCountAfresh() {
        for (int death = 0; death < 10; death++) {
            assertThat(policy.afterDeath(Blame.JOB, true, 0)).hasValue(100_000_000);
            assertThat(policy.afterDeath(Blame.JOB, false, Duration.ofMinutes(1).toNanos()))
                    .hasValue(100_000_000);
        }
    }

    @Test
    void onlyASteadyMinuteClearsTheDeathsThatMayBeTheMachinesFault() {
        policy.afterDeath(Blame.JOB, true, 0);
        policy.afterDeath(Blame.UNCLEAR, true, 0);
        policy.afterDeath(Blame.NOT_THE_JOB, false, 0);

        assertThat(policy.recentDeaths(0)).isEqualTo(2);
        assertThat(policy.recentDeaths(Duration.ofMinutes(1).toNanos())).isZero();
    }
}
