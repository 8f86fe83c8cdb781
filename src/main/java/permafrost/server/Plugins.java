package permafrost.server;

import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.Executor;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.embed.NativeMethods;
import permafrost.embed.Plugin;
import permafrost.engine.Machine;

/** The jars of one folder, in one class loader, so that a plugin's libraries can lie beside it. */
final class Plugins implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Plugins.class);

  private final Path folder;
  private final URLClassLoader loader;

  Plugins(Path folder) throws IOException {
    this.folder = folder;
    loader = new URLClassLoader(jarsIn(folder), Plugin.class.getClassLoader());
  }

  /**
   * Has each plugin define its native methods, in order of the jars' names.
   *
   * @param worldThread runs the completions of their idle functions, between slices
   */
  void register(Machine machine, Executor worldThread) {
    NativeMethods natives = nativesOf(machine, worldThread);
    int count = 0;
    try {
      loadJdbcDrivers();
      for (Plugin plugin : ServiceLoader.load(Plugin.class, loader)) {
        plugin.register(natives);
        LOG.info("Loaded the plugin {}", plugin.getClass().getName());
        count++;
      }
    } catch (ServiceConfigurationError | LinkageError | RuntimeException fault) {
      String cause = fault.getCause() == null ? "" : " (" + fault.getCause() + ")";
      throw new ServerException(
          "a plugin in " + folder + " failed to load; mend or remove it: " + fault + cause);
    }
    if (count == 0 && loader.getURLs().length > 0) {
      LOG.warn("No jar in {} has META-INF/services/{}", folder, Plugin.class.getName());
    }
  }

  /** A driver registers itself when it is loaded, and the JDK looks for none in this loader. */
  private void loadJdbcDrivers() {
    if (loader.getURLs().length > 0) {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        LOG.info("Loaded the JDBC driver {}", driver.getClass().getName());
      }
    }
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  /** The constructor is not public, since it would make {@link Machine} part of the API. */
  private static NativeMethods nativesOf(Machine machine, Executor worldThread) {
    try {
      var constructor = NativeMethods.class.getDeclaredConstructor(Machine.class, Executor.class);
      constructor.setAccessible(true);
      return constructor.newInstance(machine, worldThread);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("NativeMethods has lost the constructor for plugins", e);
    }
  }

  private static URL[] jarsIn(Path folder) throws IOException {
    List<URL> jars = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*.[jJ][aA][rR]")) {
        for (Path jar : files) {
          requireReadable(jar);
          jars.add(jar.toUri().toURL());
        }
      }
    }
    jars.sort(Comparator.comparing(URL::toString));
    return jars.toArray(URL[]::new);
  }

  /** A class loader would pass over a damaged jar in silence. */
  private static void requireReadable(Path jar) throws IOException {
    try {
      new JarFile(jar.toFile()).close();
    } catch (ZipException e) {
      throw new ServerException(jar + " is not a readable jar; replace or remove it");
    }
  }
}
