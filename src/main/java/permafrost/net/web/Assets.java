package permafrost.net.web;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The client's files, from the jar. Each is read and compressed once, when first asked for. */
final class Assets {
  record Asset(String contentType, String etag, ByteBuffer plain, ByteBuffer gzipped) {}

  /** With no dot but the extension's, a path cannot climb out of its folder. */
  private static final Pattern FILE = Pattern.compile("(/[a-z0-9_-]+){1,4}\\.[a-z]+");

  private static final Map<String, String> CONTENT_TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml",
          "png", "image/png");

  private static final String ACE_PATH = "/ace";

  private final String aceFolder = "/META-INF/resources/webjars/ace-builds/" + aceVersion();
  private final Map<String, Asset> loaded = new ConcurrentHashMap<>();

  @Nullable Asset find(String path) {
    String file = path.equals("/") ? "/index.html" : path;
    return FILE.matcher(file).matches() ? loaded.computeIfAbsent(file, this::load) : null;
  }

  private @Nullable Asset load(String file) {
    String type = CONTENT_TYPES.get(file.substring(file.indexOf('.') + 1));
    String resource =
        file.startsWith(ACE_PATH + "/")
            ? aceFolder + file.substring(ACE_PATH.length())
            : "/web" + file;
    try (InputStream in = Assets.class.getResourceAsStream(resource)) {
      if (type == null || in == null) {
        return null;
      }
      byte[] bytes = in.readAllBytes();
      String etag = "W/\"" + UUID.nameUUIDFromBytes(bytes) + "\"";
      return new Asset(type, etag, ByteBuffer.wrap(bytes), ByteBuffer.wrap(gzip(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    var compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed)) {
      out.write(bytes);
    }
    return compressed.toByteArray();
  }

  private static String aceVersion() {
    String resource = "/META-INF/maven/org.webjars.npm/ace-builds/pom.properties";
    try (InputStream in = Objects.requireNonNull(Assets.class.getResourceAsStream(resource))) {
      var properties = new Properties();
      properties.load(in);
      return properties.getProperty("version");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
