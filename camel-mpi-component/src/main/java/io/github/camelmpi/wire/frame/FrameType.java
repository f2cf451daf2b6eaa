package io.github.camelmpi.wire.frame;

/** A frame's first byte is its type's ordinal. Host and ranks load one jar, so the numbers need no version. */
enum FrameType {
    TASKS,
    RESULTS,
    RECALL,
    RETURNED,
    HEARTBEAT,
    /** Apart, so that rank 0 knows it without decoding. */
    STOPPED,
    /** Any other frame. These are rare, so they are encoded as the records that they are. */
    CONTROL
}
