package io.github.camelmpi.world.supervise;

import io.github.camelmpi.world.launch.Launcher;
import io.github.camelmpi.world.schedule.Scheduler;
import io.github.camelmpi.world.schedule.WorldListener;

/** What every launch of a job shares with its world. */
record JobContext(
        Launcher launcher,
        WorldSettings settings,
        CommunicatorTable communicators,
        Scheduler scheduler,
        WorldListener events,
        NoticeLog notices,
        WorldLoop loop) {}
