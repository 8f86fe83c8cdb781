package permafrost.store.disk;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Files that are kept in memory, for one store at a time. Syncs and locks have nothing to do. */
public final class MemoryDisk implements Disk {
  private final Map<Path, File> files = new HashMap<>();

  /** A disk with the same files. The two share their bytes until one of them writes. */
  public synchronized MemoryDisk copy() {
    MemoryDisk copy = new MemoryDisk();
    files.forEach((path, file) -> copy.files.put(path, file.copy()));
    return copy;
  }

  @Override
  public void makePrivateFolder(Path folder) {}

  @Override
  public synchronized List<String> list(Path folder) {
    return files.keySet().stream()
        .filter(file -> folder.equals(file.getParent()))
        .map(file -> String.valueOf(file.getFileName()))
        .toList();
  }

  @Override
  public long size(Path file) throws NoSuchFileException {
    return existing(file).size();
  }

  @Override
  public InputStream read(Path file) throws NoSuchFileException {
    return existing(file).read();
  }

  @Override
  public synchronized Output append(Path path, long keep) {
    File file = files.computeIfAbsent(path, missing -> new File());
    file.truncate(Math.toIntExact(keep));
    return file;
  }

  @Override
  public synchronized Slot overwrite(Path path) {
    return files.computeIfAbsent(path, missing -> new File());
  }

  @Override
  public synchronized void rename(Path from, Path to) throws NoSuchFileException {
    File file = existing(from);
    files.remove(from);
    files.put(to, file);
  }

  @Override
  public synchronized void delete(Path file) {
    files.remove(file);
  }

  @Override
  public void syncFolder(Path folder) {}

  @Override
  public Closeable tryLock(Path file) {
    return () -> {};
  }

  private synchronized File existing(Path path) throws NoSuchFileException {
    File file = files.get(path);
    if (file == null) {
      throw new NoSuchFileException(path.toString());
    }
    return file;
  }

  private static final class File implements Output, Slot {
    private byte[] content = {};
    private int size;

    /** Whether a reader or another disk has the content, which must then be copied to write. */
    private boolean isShared;

    synchronized File copy() {
      File copy = new File();
      copy.content = content;
      copy.size = size;
      copy.isShared = true;
      isShared = true;
      return copy;
    }

    synchronized int size() {
      return size;
    }

    synchronized InputStream read() {
      isShared = true;
      return new ByteArrayInputStream(content, 0, size);
    }

    synchronized void truncate(int keep) {
      size = Math.min(size, keep);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      writeAt(size, bytes, offset, length);
    }

    @Override
    public synchronized void write(byte[] bytes) {
      writeAt(0, bytes, 0, bytes.length);
    }

    private void writeAt(int position, byte[] bytes, int offset, int length) {
      size = Math.max(size, Math.addExact(position, length));
      if (isShared || size > content.length) {
        content = Arrays.copyOf(content, Math.addExact(size, size / 2));
        isShared = false;
      }
      System.arraycopy(bytes, offset, content, position, length);
    }

    @Override
    public void sync() {}

    @Override
    public void close() {}
  }
}
