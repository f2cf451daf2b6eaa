package io.github.camelmpi.wire.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.camelmpi.support.PlainRecord;
import io.github.camelmpi.wire.MalformedDataException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PlainRecordsTest {
    sealed interface Choice {}

    record Left() implements Choice {}

    record Right(Tag tag, List<Long> sizes) implements Choice {}

    record Request(
            Path file,
            List<Choice> choices,
            Map<String, String> hints,
            @Nullable Object input) implements PlainRecord {}

    record Point(int x) {}

    record Names(List<String> names, int count) implements PlainRecord {}

    /** Whether an array of records comes back as it was. */
    public static final class RoundTrip implements Callable<Boolean> {
        @Override
        public Boolean call() {
            List<Choice> choices = List.of(new Right(Tag.MAP, List.of(2L)), new Left());
            Request[] sent = {new Request(Path.of("a/b"), choices, Map.of("k", "v"), null)};
            return List.of(sent).equals(List.of(travel(sent, Request[].class)));
        }

        static <T> T travel(T value, Class<T> type) {
            return Binding.bind(Payloads.decode(Payloads.encode(value)), type);
        }
    }

    @Test
    void aPlainRecordTravelsWithoutJacksonOnTheClassPath() throws Exception {
        URL[] ours = {location(Binding.class), location(RoundTrip.class)};
        try (URLClassLoader loader = new URLClassLoader(ours, ClassLoader.getPlatformClassLoader())) {
            Object trip =
                    loader.loadClass(RoundTrip.class.getName()).getConstructor().newInstance();
            assertThat(((Callable<?>) trip).call()).isEqualTo(true);
        }
    }

    @Test
    void aUsersValueInsideItTravelsAsItWouldAlone() {
        Request request = new Request(Path.of("a"), List.of(), Map.of(), List.of(new Point(1)));
        assertThat(RoundTrip.travel(request, Request.class).input()).isEqualTo(List.of(Map.of("x", 1)));
    }

    @Test
    void aMissingOrMistypedComponentIsMalformed() {
        for (Object value : List.of(
                "text",
                Map.of("count", 1),
                Map.of("names", List.of(1), "count", 1),
                Map.of("names", List.of(), "count", "one"))) {
            assertThatThrownBy(() -> Binding.bind(value, Names.class)).isInstanceOf(MalformedDataException.class);
        }
    }

    private static URL location(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
