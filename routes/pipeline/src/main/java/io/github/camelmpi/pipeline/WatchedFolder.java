package io.github.camelmpi.pipeline;

import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.apache.camel.CamelContext;
import org.apache.camel.component.file.FileEndpoint;

/** The endpoint that watches a template's folder. It is built without a URI, in which not every path can be written. */
final class WatchedFolder {

    static final String BEAN = "inboxEndpoint";

    private WatchedFolder() {}

    /**
     * A file is taken once it has stopped changing. No marker file is made, which a killed host would leave. The
     * pipeline moves the file itself, by how its run ended and not by how its exchange did.
     */
    static FileEndpoint endpoint(CamelContext context, TemplateArguments arguments) {
        File folder = new File(arguments.get("inbox"));
        String include = arguments.get("include");
        // Two routes may watch one folder for different names, and Camel tells endpoints apart by this text.
        String name = folder.toURI().toASCIIString() + "?include=" + URLEncoder.encode(include, StandardCharsets.UTF_8);
        FileEndpoint endpoint = new FileEndpoint(name, context.getComponent("file"));
        endpoint.setFile(folder);
        // Otherwise Camel lists nothing in an inbox whose own name begins with a dot, as . and .. do.
        endpoint.setIncludeHiddenDirs(true);
        endpoint.setInclude(include);
        endpoint.setExcludeExt("tmp,part");
        endpoint.setSortBy("file:modified");
        endpoint.setNoop(true);
        endpoint.setIdempotent(false);
        endpoint.setReadLock("changed");
        endpoint.setReadLockMarkerFile(false);
        endpoint.setReadLockMinLength(0);
        return endpoint;
    }
}
