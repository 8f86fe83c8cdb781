package permafrost.net.web;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import permafrost.account.AddressRange;

/**
 * The requests that wait for the world thread. Addresses take turns, so one that sends many delays
 * only its own.
 */
public final class PageQueue {
  private static final long MAX_BYTES = 16 << 20;

  /** What a request's line and headers are counted as: the most that they can have. */
  private static final int HEAD_BYTES = 36 << 10;

  private final Map<AddressRange, Queue<PageRequest>> bySite = new LinkedHashMap<>();
  private final Runnable wakeWorld;
  private volatile long bytes;

  public PageQueue(Runnable wakeWorld) {
    this.wakeWorld = wakeWorld;
  }

  /** Adds a request, or says that there is no room. No address may fill more than half. */
  synchronized boolean offer(PageRequest request) {
    boolean isWaitingAlready = bySite.containsKey(request.site());
    if (bytes >= (isWaitingAlready ? MAX_BYTES / 2 : MAX_BYTES)) {
      return false;
    }
    bySite.computeIfAbsent(request.site(), site -> new ArrayDeque<>()).add(request);
    bytes += bytesOf(request);
    wakeWorld.run();
    return true;
  }

  public boolean isEmpty() {
    return bytes == 0;
  }

  public synchronized @Nullable PageRequest poll() {
    if (bySite.isEmpty()) {
      return null;
    }
    AddressRange site = bySite.keySet().iterator().next();
    Queue<PageRequest> requests = bySite.remove(site);
    PageRequest request = requests.remove();
    if (!requests.isEmpty()) {
      bySite.put(site, requests);
    }
    bytes -= bytesOf(request);
    return request;
  }

  private static long bytesOf(PageRequest request) {
    return (long) HEAD_BYTES + request.body().length;
  }
}
