package io.github.camelmpi.world.supervise;

import io.github.camelmpi.world.schedule.Scheduler;
import io.github.camelmpi.world.schedule.WorldListener;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * What every job shares with its world.
 *
 * @param size the world's
 * @param launches counts the launches, and so gives each its number
 * @param changed tells the pool that a job has become ready or has ended
 */
record JobContext(
        int size,
        WorldSettings settings,
        CommunicatorTable communicators,
        Scheduler scheduler,
        WorldListener events,
        NoticeLog notices,
        WorldLoop loop,
        AtomicInteger launches,
        Runnable changed) {}
