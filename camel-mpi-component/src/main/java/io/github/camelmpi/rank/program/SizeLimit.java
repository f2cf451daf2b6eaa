package io.github.camelmpi.rank.program;

/**
 * The most JSON that a rank reads as one result.
 *
 * @param description the limit and where it comes from, for an error
 */
record SizeLimit(int bytes, String description) {

    /** How much longer than its payload a value's JSON may be, with indentation and long numbers. */
    private static final int JSON_PER_PAYLOAD = 8;

    /** The text is held several times over while it is read, checked and encoded. */
    private static final int HEAP_PER_JSON = 8;

    static SizeLimit ofFile(long maxPayloadBytes) {
        return new SizeLimit(1 << 30, "the limit of 1 GiB").within(maxPayloadBytes);
    }

    static SizeLimit ofLine(long maxPayloadBytes) {
        return new SizeLimit(32 << 20, "the limit of 32 MiB").within(maxPayloadBytes);
    }

    private SizeLimit within(long maxPayloadBytes) {
        long heapShare = Runtime.getRuntime().maxMemory() / HEAP_PER_JSON;
        return atMost(heapShare, "the " + (heapShare >> 20) + " MiB that the rank's heap allows (heap)")
                .atMost(JSON_PER_PAYLOAD * maxPayloadBytes, "the limit of " + maxPayloadBytes + " (maxPayloadBytes)");
    }

    private SizeLimit atMost(long other, String otherDescription) {
        return other < bytes ? new SizeLimit((int) other, otherDescription) : this;
    }
}
