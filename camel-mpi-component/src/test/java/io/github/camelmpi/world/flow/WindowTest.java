package io.github.camelmpi.world.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.camelmpi.api.MpiException;
import io.github.camelmpi.world.schedule.Completion;
import org.junit.jupiter.api.Test;

class WindowTest {

    private final Window window = new Window(true, 5, 2, 100);

    @Test
    void aLateFirstElementPausesIntakeAtTheWindowsSize() {
        for (int index = 0; index < 5; index++) {
            window.fed(1);
        }
        for (int index = 4; index > 0; index--) {
            window.put(completion(index), 1, 1);
        }
        assertThat(window.hasNext()).isFalse();
        assertThat(window.hasRoom()).isFalse();
        window.put(completion(0), 1, 1);
        assertThat(window.take().index()).isZero();
        assertThat(window.hasRoom()).isTrue();
    }

    @Test
    void largeInputsPauseIntakeOnceEveryRankCanBeBusy() {
        window.fed(1_000);
        assertThat(window.hasRoom()).isTrue();
        window.fed(1_000);
        assertThat(window.hasRoom()).isFalse();
        window.put(completion(1), 1_000, 1);
        assertThat(window.hasRoom()).isTrue();
    }

    @Test
    void successesInARowAreReadOneByOneAndMakeRoomSo() {
        for (int index = 0; index < 5; index++) {
            window.fed(1);
        }
        window.put(completion(3), 1, 1);
        window.put(new Completion.Successes(0, 0, "node", 1, null, 0, 3), 3, 1);

        for (int place = 0; place < 3; place++) {
            assertThat(window.hasNext()).isTrue();
            assertThat(window.placeInCompletion()).isEqualTo(place);
            assertThat(window.take().index()).isZero();
            assertThat(window.hasRoom()).isTrue();
            window.fed(1);
            assertThat(window.hasRoom()).isFalse();
        }
        assertThat(window.take().index()).isEqualTo(3);
        assertThat(window.hasNext()).isFalse();
    }

    @Test
    void largeUnreadResultsPauseTheWork() {
        window.fed(1);
        window.put(completion(0), 1, 101);
        assertThat(window.holdsTooMuch()).isTrue();
        window.take();
        assertThat(window.holdsTooMuch()).isFalse();
    }

    private static Completion completion(int index) {
        return Completion.refused(index, new MpiException("any"));
    }
}
