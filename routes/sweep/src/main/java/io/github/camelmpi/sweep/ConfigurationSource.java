package io.github.camelmpi.sweep;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.sweep.config.SweepConfiguration;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.ResourceHelper;

/** Finds an endpoint's configuration: in the resource that it names, or in a message. */
final class ConfigurationSource {

    private ConfigurationSource() {}

    static SweepConfiguration fromResource(CamelContext context, String location) {
        if (!ResourceHelper.hasScheme(location)) {
            return SweepConfiguration.read(Path.of(location));
        }
        try (InputStream bytes = ResourceHelper.resolveMandatoryResourceAsInputStream(context, location)) {
            return SweepConfiguration.read(location, bytes);
        } catch (IOException e) {
            throw new InvalidInputException("cannot read the sweep's configuration " + location + ": " + e, e);
        }
    }

    /** Text is the configuration itself and never a path, so a message cannot make the host read a file. */
    static SweepConfiguration fromBody(Message message) throws IOException {
        Object body = message.getBody();
        if (body instanceof WrappedFile<?> wrapped && wrapped.getFile() instanceof File file) {
            body = file;
        }
        if (body instanceof SweepConfiguration configuration) {
            return configuration;
        }
        if (body instanceof File file) {
            return SweepConfiguration.read(file.toPath());
        }
        if (body instanceof Path file) {
            return SweepConfiguration.read(file);
        }
        if (body instanceof Map<?, ?> map) {
            return SweepConfiguration.parse(new ObjectMapper().writeValueAsString(map));
        }
        if (body instanceof String text) {
            return SweepConfiguration.parse(text);
        }
        try (InputStream bytes = message.getBody(InputStream.class)) {
            if (bytes == null) {
                throw new InvalidInputException("mpi-sweep needs the option config, or a configuration as the body;"
                        + " the body is "
                        + (body == null ? "empty" : "a " + body.getClass().getName()));
            }
            return SweepConfiguration.read("the sweep's configuration", bytes);
        }
    }
}
