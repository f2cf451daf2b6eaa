package io.github.camelmpi.hdf5.tensors;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.camelmpi.api.Hdf5Type;
import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.file.DatasetSpec;
import io.github.camelmpi.hdf5.file.Hdf5Names;
import io.github.camelmpi.support.FileErrors;
import io.github.camelmpi.support.TextDecoder;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files of a model, and tells their formats by their first bytes. */
public final class ModelFiles {

    private static final Pattern SHARD = Pattern.compile(".*-\\d+-of-0*(\\d{1,9})\\.\\w+");
    private static final int MOST_INDEX_BYTES = 100_000_000;
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private ModelFiles() {}

    /**
     * Reads the headers.
     *
     * @param given a file, the index of a model in shards, or a folder of either
     * @param scratch the folder for what must be unpacked
     */
    public static Model read(Path given, Path scratch) {
        Model model = new Model(new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>(), new HashMap<>());
        try {
            List<Path> indexes = Files.isDirectory(given)
                    ? list(given, ".*\\.safetensors\\.index\\.json")
                    : given.toString().endsWith(".json") ? List.of(given) : List.of();
            if (indexes.size() > 1) {
                throw new InvalidInputException(given + " holds several models; name one of " + indexes);
            } else if (indexes.size() == 1) {
                addIndexed(indexes.get(0), scratch, model);
            } else {
                (Files.isDirectory(given) ? shards(given) : List.of(given)).forEach(file -> add(file, scratch, model));
            }
        } catch (IOException e) {
            throw unreadable(given, e);
        }
        Set<String> names = new HashSet<>();
        for (StoredTensor tensor : model.tensors()) {
            if (!names.add(tensor.spec().path())) {
                throw new InvalidInputException(
                        given + " has two tensors named " + tensor.spec().path().substring(1));
            }
        }
        if (names.isEmpty()) {
            throw new InvalidInputException(given + " holds no tensors"
                    + (Files.isDirectory(given) ? ": expected .safetensors, .npz or .npy files" : ""));
        }
        return model;
    }

    public static boolean isShard(Path file) {
        Matcher shard = SHARD.matcher(file.toString());
        return shard.matches() && !shard.group(1).equals("1");
    }

    private static List<Path> list(Path folder, String pattern) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().matches("(?!\\.)" + pattern))
                    .sorted()
                    .toList();
        }
    }

    private static List<Path> shards(Path folder) throws IOException {
        List<Path> files = list(folder, ".*\\.(safetensors|npz|npy)");
        List<Matcher> shards = files.stream()
                .map(file -> SHARD.matcher(file.getFileName().toString()))
                .filter(Matcher::matches)
                .toList();
        if (!shards.isEmpty() && shards.size() < Integer.parseInt(shards.get(0).group(1))) {
            throw new InvalidInputException(folder + " holds only " + shards.size() + " of the model's "
                    + shards.get(0).group(1) + " shards");
        }
        return files;
    }

    private static void addIndexed(Path index, Path scratch, Model model) throws IOException {
        JsonNode shardOf;
        try (InputStream in = Files.newInputStream(index)) {
            shardOf = json(
                            index,
                            TextDecoder.readAtMost(
                                    in, MOST_INDEX_BYTES, index + " is larger than 100 MB, so it is no index"))
                    .path("weight_map");
        }
        Set<String> shards = new TreeSet<>();
        shardOf.forEach(shard -> shards.add(shard.asText()));
        if (!shardOf.isObject() || shards.stream().anyMatch(shard -> shard.isEmpty() || shard.contains("/"))) {
            throw new InvalidInputException(
                    index + " has no weight_map that gives each tensor a file in the same folder");
        }
        shards.forEach(shard -> add(index.resolveSibling(shard), scratch, model));
        Set<String> found =
                model.tensors().stream().map(tensor -> tensor.spec().path()).collect(Collectors.toSet());
        for (Map.Entry<String, JsonNode> tensor : shardOf.properties()) {
            if (!found.contains(Hdf5Names.absolute(tensor.getKey()))) {
                throw new InvalidInputException(index + " lists the tensor " + tensor.getKey() + ", which "
                        + tensor.getValue().asText() + " lacks");
            }
        }
    }

    private static void add(Path file, Path scratch, Model model) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new InvalidInputException(file + " is a folder, a pipe or a device, expected a file");
        }
        model.versions().put(file, Model.version(file));
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.mark(64);
            String start = new String(in.readNBytes(64), ISO_8859_1);
            in.reset();
            if (start.length() > Long.BYTES
                    && start.charAt(Long.BYTES) == '{'
                    && start.charAt(Long.BYTES - 1) == 0
                    && !start.startsWith("PK\3\4")) {
                SafetensorsHeader.read(file, in, model);
            } else if (start.startsWith(new String(NpyHeader.MAGIC, ISO_8859_1))) {
                model.tensors()
                        .add(NpyHeader.read(
                                in,
                                file.getFileName().toString().replaceFirst("\\.npy$", ""),
                                file,
                                file.toString(),
                                Files.size(file)));
            } else if (start.startsWith("PK")) {
                NpzMember.readAll(file, scratch, model);
            } else if (start.startsWith("\u0080") && !file.toString().endsWith(".safetensors")) {
                throw pickled(file);
            } else {
                throw new InvalidInputException(file
                        + (start.isEmpty()
                                ? " is empty"
                                : start.startsWith("version https://git-lfs")
                                        ? " is a pointer of Git LFS; fetch the file with git lfs pull"
                                        : " is no safetensors, .npz or .npy file, or its start is damaged"));
            }
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static DatasetSpec spec(String where, String name, Hdf5Type type, long[] shape) {
        try {
            if (Arrays.stream(shape).anyMatch(size -> size < 0)
                    || Hdf5Names.absolute(name).equals(Hdf5Names.ROOT)) {
                throw new InvalidInputException("it has no name, or an impossible shape");
            }
            return DatasetSpec.of(Hdf5Names.absolute(name), type, shape);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(where + " cannot be written: " + e.getMessage(), e);
        }
    }

    static JsonNode json(Path file, byte[] text) throws IOException {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new InvalidInputException(
                    file + " is damaged: its JSON cannot be read: " + e.getOriginalMessage(), e);
        }
    }

    static InvalidInputException pickled(Path file) {
        return new InvalidInputException(
                file + " holds a pickle, as torch.save writes, which is never loaded. Save the model with safetensors");
    }

    static InvalidInputException unreadable(Path file, IOException cause) {
        return new InvalidInputException("cannot read " + file + ": " + FileErrors.reason(cause), cause);
    }
}
