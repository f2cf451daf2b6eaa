package io.github.camelmpi.wire.frame;

/** A frame's first byte is its type's ordinal. Host and ranks load one jar, so the numbers need no version. */
enum FrameType {
    WELCOME,
    TASKS,
    RECALL,
    CANCEL,
    STOP,
    HALT,
    HEARTBEAT,
    NAMED,
    READY,
    NOT_READY,
    RESULTS,
    RETURNED,
    PROGRESS,
    STUCK,
    NOTICE,
    STOPPED
}
