package permafrost.source.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import permafrost.lang.SourceText;
import permafrost.source.Fingerprints;
import permafrost.source.ParallelMap;
import permafrost.source.SourceFile;

/**
 * A folder of source that ships with the server, read but not parsed.
 *
 * @param texts by their paths in the folder
 */
public record Bundle(String folder, SortedMap<String, String> texts) {
  public static Bundle core() {
    return read("db/core");
  }

  public static Bundle demo() {
    return read("db/demo");
  }

  static Bundle kit(String name) {
    return read("db/" + name);
  }

  private static Bundle read(String folder) {
    SortedMap<String, String> texts = new TreeMap<>();
    URL url = Bundle.class.getResource("/" + folder);
    try {
      if (url == null) {
        throw new IOException("this build of Permafrost has no " + folder);
      } else if (url.openConnection() instanceof JarURLConnection jar) {
        readJar(jar.getJarFile(), folder + "/", texts);
      } else {
        for (SourceFiles.Found found : SourceFiles.find(Path.of(url.toURI()))) {
          texts.put(found.path(), Files.readString(found.file()));
        }
      }
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
    return new Bundle(folder, texts);
  }

  /** The jar is the class loader's, so it is left open. */
  private static void readJar(JarFile jar, String prefix, Map<String, String> texts)
      throws IOException {
    for (JarEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName();
      if (name.startsWith(prefix) && SourceFiles.isSource(name)) {
        try (InputStream in = jar.getInputStream(entry)) {
          texts.put(name.substring(prefix.length()), new String(in.readAllBytes(), UTF_8));
        }
      }
    }
  }

  /** Changes whenever any file does. */
  String version() {
    return Fingerprints.digest(texts.toString());
  }

  Iterator<SourceFile> parse() {
    return new ParallelMap<>(
        texts.entrySet(),
        each -> each.getValue().length(),
        each -> parse(each.getKey(), each.getValue()));
  }

  private SourceFile parse(String path, String text) {
    return SourceFile.parse(path, new SourceText(folder + "/" + path, text));
  }
}
