package io.github.camelmpi.wire.payload;

/** The closed set of untyped values. A value's first byte is its tag's ordinal. */
public enum Tag {
    NULL,
    FALSE,
    TRUE,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    BIG_INTEGER,
    BIG_DECIMAL,
    STRING,
    /** A string with surrogates, as UTF-16, because UTF-8 would lose an unpaired one. */
    WIDE_STRING,
    BOOLEANS,
    BYTES,
    SHORTS,
    CHARS,
    INTS,
    LONGS,
    FLOATS,
    DOUBLES,
    LIST,
    MAP,
    /** A time, a UUID or another {@link TextValue}. */
    TEXT_VALUE
}
