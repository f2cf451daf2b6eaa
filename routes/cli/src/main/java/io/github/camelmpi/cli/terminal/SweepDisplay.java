package io.github.camelmpi.cli.terminal;

import io.github.camelmpi.sweep.SweepListener;
import io.github.camelmpi.sweep.SweepProgress;

/** Shows a sweep's progress and notices on standard error. */
public final class SweepDisplay implements SweepListener {

    @Override
    public void progressed(SweepProgress progress) {
        Terminal.progress(progress.done(), progress.total(), progress.toString());
    }

    @Override
    public void notice(String message) {
        Terminal.notice(message);
    }
}
