package org.apache.flink.reuse;

import org.apache.flink.util.IOUtils;

import javax.annotation.Nullable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/**
 * Looks at a class path through its resources, and so loads no class. The build gives each module a
 * descriptor with its versions and the class files it replaces. A "root" is a jar or a folder.
 */
final class InstallationCheck {
    static final String CORE = "flink-core-reuse";
    static final String STREAMING = "flink-streaming-reuse";
    static final String DATASET = "flink-dataset-reuse";

    private static final String OUR_PACKAGE = "org/apache/flink/reuse/";
    private static final String RUNTIME_VERSION_FILE = ".flink-runtime.version.properties";

    private final ClassLoader ourLoader;
    private final ClassLoader flinkLoader;
    private final Map<String, Optional<String>> flinkVersionByRoot = new HashMap<>();

    /**
     * The loaders differ if a job's jar brings our modules to a stock cluster. The job's loader
     * then finds our class files first, but they never run.
     */
    InstallationCheck(ClassLoader ourLoader, ClassLoader flinkLoader) {
        this.ourLoader = ourLoader;
        this.flinkLoader = flinkLoader;
    }

    /** Says what is wrong with the modules that are there, and how to fix it. */
    @Nullable
    String problem() {
        try {
            String firstModule = null;
            String firstBuild = null;
            for (String module : Arrays.asList(CORE, STREAMING, DATASET)) {
                URL url = ourLoader.getResource(descriptorOf(module));
                if (url == null) {
                    continue;
                }
                Properties descriptor = properties(url);
                String build =
                        descriptor.getProperty("version")
                                + " for Flink "
                                + descriptor.getProperty("flink.version");
                if (firstBuild == null) {
                    firstModule = module;
                    firstBuild = build;
                } else if (!firstBuild.equals(build)) {
                    return String.format(
                            "%s is %s, but %s is %s. Use all flink-reuse modules from one build.",
                            firstModule, firstBuild, module, build);
                }
                String problem = hiddenClass(module, descriptor);
                if (problem == null) {
                    problem = otherFlinkVersion(module, descriptor);
                }
                if (problem != null) {
                    return problem;
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException("Could not check the flink-reuse installation.", e);
        }
    }

    /** Says how to add {@code module}, if it is absent and stock's {@code hookedClass} is there. */
    @Nullable
    String missing(String module, String users, String hookedClass) {
        URL url = flinkLoader.getResource(hookedClass);
        if (ourLoader.getResource(descriptorOf(module)) != null || url == null || callsUs(url)) {
            return null;
        }
        return String.format(
                "%s need %s beside %s, but it is not on the class path."
                        + " Add the dependency org.apache.flink.reuse:%2$s, before Flink's own.",
                users, module, CORE);
    }

    @Nullable
    private String hiddenClass(String module, Properties descriptor) throws IOException {
        String descriptorName = descriptorOf(module);
        Set<String> ourRoots =
                Collections.list(flinkLoader.getResources(descriptorName)).stream()
                        .map(url -> rootOf(url, descriptorName))
                        .collect(Collectors.toSet());
        List<String> hooked = list(descriptor, "hooked");
        for (String classFile : list(descriptor, "replaced")) {
            URL url = flinkLoader.getResource(classFile);
            // In a fat jar, stock's class may have taken the place of ours.
            if (url == null
                    || (ourRoots.contains(rootOf(url, classFile))
                            && (!hooked.contains(classFile) || callsUs(url)))) {
                continue;
            }
            String jar = pathOf(rootOf(url, classFile));
            boolean onCluster = ourLoader != flinkLoader || jar.matches(".*/flink-dist[^/]*\\.jar");
            return String.format(
                    "Stock Flink is ahead of %s on the class path: %s loads unpatched from %s. %s",
                    module,
                    classFile.replaceFirst("\\.class$", "").replace('/', '.'),
                    jar,
                    onCluster
                            ? "A job's jar cannot patch a cluster. Run the job on a distribution"
                                    + " made with 'flink-reuse dist'."
                            : "Declare the org.apache.flink.reuse dependencies before all that"
                                    + " bring in Flink, and keep Flink's classes out of other jars.");
        }
        return null;
    }

    @Nullable
    private String otherFlinkVersion(String module, Properties descriptor) throws IOException {
        String builtFor = descriptor.getProperty("flink.version");
        for (String classFile : list(descriptor, "replaced")) {
            // The first of Flink's own jars with this class also supplies its neighbours.
            for (URL url : Collections.list(flinkLoader.getResources(classFile))) {
                String root = rootOf(url, classFile);
                Optional<String> version =
                        flinkVersionByRoot.computeIfAbsent(root, r -> flinkVersionOf(url, r));
                if (version.isPresent()) {
                    if (!version.get().equals(builtFor)) {
                        return mixed(module, builtFor, root, version.get());
                    }
                    break;
                }
            }
        }
        // A fat jar has a manifest of its own, but keeps this file.
        URL runtime = flinkLoader.getResource(RUNTIME_VERSION_FILE);
        String version =
                runtime == null ? builtFor : properties(runtime).getProperty("project.version");
        return builtFor.equals(version)
                ? null
                : mixed(module, builtFor, rootOf(runtime, RUNTIME_VERSION_FILE), version);
    }

    private static String mixed(String module, String builtFor, String root, String found) {
        return String.format(
                "%s was built for Flink %s, but %s is Flink %s. Use Flink %2$s throughout,"
                        + " or build flink-reuse with -Dflink.version=%4$s.",
                module, builtFor, pathOf(root), found);
    }

    /** Empty for a root that is not one of Flink's own jars. */
    private static Optional<String> flinkVersionOf(URL resource, String root) {
        try (InputStream in = new URL(resource, root + JarFile.MANIFEST_NAME).openStream()) {
            Attributes manifest = new Manifest(in).getMainAttributes();
            return Optional.ofNullable(manifest.getValue(Attributes.Name.IMPLEMENTATION_TITLE))
                    .filter(title -> title.startsWith("Flink : "))
                    .map(title -> manifest.getValue(Attributes.Name.IMPLEMENTATION_VERSION));
        } catch (IOException noManifest) {
            return Optional.empty();
        }
    }

    private static boolean callsUs(URL classFile) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = classFile.openStream()) {
            IOUtils.copyBytes(in, bytes, false);
        } catch (IOException e) {
            throw new UncheckedIOException("Could not read " + classFile + ".", e);
        }
        return new String(bytes.toByteArray(), StandardCharsets.ISO_8859_1).contains(OUR_PACKAGE);
    }

    private static String descriptorOf(String module) {
        return OUR_PACKAGE + module + ".properties";
    }

    private static String rootOf(URL resource, String name) {
        String url = resource.toString();
        return url.substring(0, Math.max(0, url.lastIndexOf(name)));
    }

    private static String pathOf(String root) {
        return root.replaceAll("^(jar:)?file:|!/$", "");
    }

    private static List<String> list(Properties descriptor, String key) {
        String words = descriptor.getProperty(key);
        return words.isEmpty() ? Collections.emptyList() : Arrays.asList(words.split(" "));
    }

    private static Properties properties(URL url) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = url.openStream()) {
            properties.load(in);
        }
        return properties;
    }
}
