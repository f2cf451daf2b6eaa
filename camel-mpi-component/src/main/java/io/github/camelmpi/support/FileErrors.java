package io.github.camelmpi.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Words a failed file operation for a user. */
public final class FileErrors {

    private FileErrors() {}

    /** The cause alone, without the path or the exception's class. Java gives the commonest ones no text. */
    public static String reason(IOException error) {
        if (error instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (error instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (error instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        String reason = error instanceof FileSystemException failed ? failed.getReason() : error.getMessage();
        return Objects.requireNonNullElse(reason, error.toString());
    }
}
