package permafrost.store.disk;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The local disk, with a delay added to each sync, as on hardware that really waits for it. */
public final class SlowDisk extends LocalDisk {
  private final Duration delay;

  public SlowDisk(Duration delay) {
    this.delay = delay;
  }

  @Override
  public Output append(Path file, long keep) throws IOException {
    Output output = super.append(file, keep);
    return new Output() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        output.write(bytes, offset, length);
      }

      @Override
      public void sync() throws IOException {
        output.sync();
        long end = System.nanoTime() + delay.toNanos();
        while (System.nanoTime() < end) {
          LockSupport.parkNanos(end - System.nanoTime());
        }
      }

      @Override
      public void close() throws IOException {
        output.close();
      }
    };
  }
}
