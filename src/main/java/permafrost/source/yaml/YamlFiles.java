package permafrost.source.yaml;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import permafrost.value.ObjId;

/** Ties the YAML files on this machine to the objects that were made from them. */
public final class YamlFiles {
  private YamlFiles() {}

  public static @Nullable ObjId objectFrom(YamlOrigins origins, Path file) {
    return origins.readFrom(file.toAbsolutePath().normalize().toString());
  }
}
