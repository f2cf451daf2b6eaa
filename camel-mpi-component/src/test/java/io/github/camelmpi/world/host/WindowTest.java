package io.github.camelmpi.world.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.world.Outcome;
import io.github.camelmpi.world.Scatter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WindowTest {

    private final Window window = new Window(Scatter.Order.INPUT, 5, 2, 100);

    @Test
    void aLateFirstElementPausesIntakeAtTheWindowsSize() {
        for (int index = 0; index < 5; index++) {
            window.fed(1);
        }
        for (int index = 4; index > 0; index--) {
            window.put(outcome(index), 1, 1);
        }
        assertThat(window.hasNext()).isFalse();
        assertThat(window.hasRoom()).isFalse();
        window.put(outcome(0), 1, 1);
        assertThat(window.take().index()).isZero();
        assertThat(window.hasRoom()).isTrue();
    }

    @Test
    void largeInputsPauseIntakeOnceEveryRankCanBeBusy() {
        window.fed(1_000);
        assertThat(window.hasRoom()).isTrue();
        window.fed(1_000);
        assertThat(window.hasRoom()).isFalse();
        window.put(outcome(1), 1_000, 1);
        assertThat(window.hasRoom()).isTrue();
    }

    @Test
    void largeUnreadResultsPauseTheWork() {
        window.fed(1);
        window.put(outcome(0), 1, 101);
        assertThat(window.holdsTooMuch()).isTrue();
        window.take();
        assertThat(window.holdsTooMuch()).isFalse();
    }

    private static Outcome outcome(int index) {
        return new Outcome.Success(index, 0, "", 1, 0, null, Map.of());
    }
}
