package io.github.camelmpi.wire.payload;

/**
 * Marks one of our own records. Like any record it travels as a map and is bound to the declared type, but by
 * {@link PlainRecords}, so that a rank need not load Jackson for it.
 */
public interface PlainRecord {}
