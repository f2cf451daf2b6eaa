package io.github.camelmpi.component.hdf5;

import io.github.camelmpi.api.InvalidInputException;
import io.github.camelmpi.hdf5.publish.FileExist;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriParams;
import org.jspecify.annotations.Nullable;

/** The options of {@code mpi:write}, {@code mpi:pack} and {@code mpi:read}. */
@UriParams
public class Hdf5Options {

    @UriParam(label = "producer,hdf5")
    private @Nullable String file;

    @UriParam(label = "producer,hdf5")
    private @Nullable String directory;

    @UriParam(label = "producer,hdf5")
    private @Nullable String dataset;

    @UriParam(label = "producer,hdf5", defaultValue = "Override")
    private FileExist fileExist = FileExist.Override;

    @UriParam(label = "producer,hdf5", defaultValue = "true")
    private boolean sync = true;

    @UriParam(label = "producer,hdf5", defaultValue = "true")
    private boolean collective = true;

    @UriParam(label = "producer,hdf5", enums = "none,gzip", defaultValue = "none")
    private String compression = "none";

    @UriParam(label = "producer,hdf5", defaultValue = "4")
    private int compressionLevel = 4;

    @UriParam(label = "producer,hdf5")
    private @Nullable String tensors;

    @UriParam(label = "producer,hdf5", defaultValue = "64")
    private int textWidth = 64;

    @UriParam(label = "producer,hdf5", prefix = "types.", multiValue = true)
    private Map<String, Object> types = new LinkedHashMap<>();

    @UriParam(label = "producer,hdf5,advanced", prefix = "hints.", multiValue = true)
    private Map<String, Object> hints = new LinkedHashMap<>();

    @UriParam(label = "producer,hdf5,advanced", defaultValue = "1048576")
    private int blockSize = 1 << 20;

    public @Nullable String getFile() {
        return file;
    }

    /**
     * For write, pack and read: the HDF5 file. It may be a Simple expression, for a dated name or one from a header; the
     * result must then lie under directory.
     */
    public void setFile(@Nullable String file) {
        this.file = file;
    }

    public @Nullable String getDirectory() {
        return directory;
    }

    /**
     * For write and read: the folder that a relative file is in, and that a file from an expression must stay under.
     * By default such a file must stay under the folder that comes before the expression.
     */
    public void setDirectory(@Nullable String directory) {
        this.directory = directory;
    }

    public @Nullable String getDataset() {
        return dataset;
    }

    /**
     * For read: the dataset whose rows the ranks share. For a write of the body or of a task's results: their dataset,
     * by default /data, or the group for their fields, by default the root. It may be a Simple expression.
     */
    public void setDataset(@Nullable String dataset) {
        this.dataset = dataset;
    }

    public FileExist getFileExist() {
        return fileExist;
    }

    /** For write: whether an existing file is replaced, makes the write fail, has new datasets added to a copy of it (Append), or has rows added to its datasets (Extend). */
    public void setFileExist(FileExist fileExist) {
        this.fileExist = fileExist;
    }

    public boolean isSync() {
        return sync;
    }

    /**
     * For write: forces the file to storage before it appears. Without this, a power cut may leave it damaged. On a
     * network file system it is flushed all the same, since only that reveals a full quota.
     */
    public void setSync(boolean sync) {
        this.sync = sync;
    }

    public boolean isCollective() {
        return collective;
    }

    /** For write: uses MPI-IO's collective calls. If false, each rank writes on its own; the file is the same. */
    public void setCollective(boolean collective) {
        this.collective = collective;
    }

    public String getCompression() {
        return compression;
    }

    /** For write and pack: gzip stores the datasets in chunks, shuffled and compressed, which the ranks do in parallel. */
    public void setCompression(String compression) {
        this.compression = compression;
    }

    public int getCompressionLevel() {
        return compressionLevel;
    }

    /** With compression: from 1, the fastest, to 9, the smallest. */
    public void setCompressionLevel(int compressionLevel) {
        this.compressionLevel = compressionLevel;
    }

    /** The level, or 0 without compression. */
    public int gzipLevel() {
        if (!compression.matches("(?i)none|gzip")) {
            throw new InvalidInputException("compression is " + compression + ", expected gzip or none");
        }
        if (compressionLevel < 1 || compressionLevel > 9) {
            throw new InvalidInputException("compressionLevel is " + compressionLevel + ", expected 1 to 9");
        }
        boolean gzip = compression.equalsIgnoreCase("gzip");
        if (!gzip && compressionLevel != new Hdf5Options().compressionLevel) {
            throw new InvalidInputException("compressionLevel needs compression=gzip");
        }
        return gzip ? compressionLevel : 0;
    }

    public @Nullable String getTensors() {
        return tensors;
    }

    /** For write: a .safetensors, .npz or .npy file whose tensors are written in place of the body; or the index or the folder of a model in shards. It may be a Simple expression. */
    public void setTensors(@Nullable String tensors) {
        this.tensors = tensors;
    }

    public int getTextWidth() {
        return textWidth;
    }

    /** For a write of the body or of a task's results: the bytes of UTF-8 that a text takes. More is an error. */
    public void setTextWidth(int textWidth) {
        this.textWidth = textWidth;
    }

    public Map<String, Object> getTypes() {
        return types;
    }

    /**
     * For a write of the body or of a task's results: the type of a field, as in types.price=float32 or
     * types.name=text(200), where the one that its values suggest will not do.
     */
    public void setTypes(Map<String, Object> types) {
        this.types = types;
    }

    public Map<String, Object> getHints() {
        return hints;
    }

    /** For write: hints for MPI-IO, as in hints.cb_nodes=4. */
    public void setHints(Map<String, Object> hints) {
        this.hints = hints;
    }

    public int getBlockSize() {
        return blockSize;
    }

    /** For write: the bytes that a rank gathers for one call to MPI-IO. It holds eight such blocks at most. */
    public void setBlockSize(int blockSize) {
        this.blockSize = blockSize;
    }
}
