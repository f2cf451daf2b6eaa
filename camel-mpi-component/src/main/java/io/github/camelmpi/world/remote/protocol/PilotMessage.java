package io.github.camelmpi.world.remote.protocol;

import io.github.camelmpi.wire.frame.RankRange;
import io.github.camelmpi.wire.log.LogRecord;
import io.github.camelmpi.world.launch.LaunchOptions;
import org.jspecify.annotations.Nullable;

/** One message between the host and the pilot of a reservation. Each launch has a number. */
public sealed interface PilotMessage {

    /** A message about a launch that is under way. */
    sealed interface OfLaunch extends PilotMessage {
        int launch();
    }

    /** To the pilot. Its machines have room for the world's ranks from {@code firstRank} on. */
    record Launch(int launch, LaunchOptions options, int firstRank, RankRange ranks) implements PilotMessage {}

    record Kill(int launch) implements OfLaunch {}

    /** To the pilot: end, and so give the machines back. */
    record Quit() implements PilotMessage {}

    /** To the host: rank 0 has connected to the pilot. */
    record Connected(int launch) implements OfLaunch {}

    /** Either way: bytes of a launch's link. */
    record Data(int launch, byte[] bytes) implements OfLaunch {}

    /** Either way: so many bytes of the link have been passed on, and as many more may come. */
    record Credit(int launch, int bytes) implements OfLaunch {}

    /** Either way: the link has closed. */
    record Closed(int launch) implements OfLaunch {}

    record Log(LogRecord record) implements PilotMessage {}

    /** To the host, after all bytes of the launch's link. */
    record Exited(int launch, int status, @Nullable Integer firstDead, String output) implements OfLaunch {}

    /** To the host, last of all: the pilot was told to end by a signal. */
    record Signalled() implements PilotMessage {}
}
