package io.github.camelmpi.support;

/**
 * Marks one of our own records. Like any record it travels as a map and is bound to the declared type, but
 * without Jackson, which takes a rank long to load.
 */
public interface PlainRecord {}
