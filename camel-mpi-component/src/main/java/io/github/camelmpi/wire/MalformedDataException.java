package io.github.camelmpi.wire;

import io.github.camelmpi.api.MpiException;

/** Bytes that no encoder of ours wrote. */
public final class MalformedDataException extends MpiException {

    public MalformedDataException(String message) {
        super("malformed data: " + message);
    }
}
