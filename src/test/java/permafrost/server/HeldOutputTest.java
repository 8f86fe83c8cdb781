package permafrost.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.store.disk.Disk;
import permafrost.testing.TelnetClient;

/** Nothing is shown before it is on disk, and players are told why they wait. */
class HeldOutputTest {
  @TempDir Path data;
  private volatile boolean full;
  private volatile CompletableFuture<Void> syncMayEnd = CompletableFuture.completedFuture(null);

  @Test
  void whileTheDiskIsFull() {
    assertHeld(() -> full = true, () -> full = false);
  }

  @Test
  void whileASyncHangs() {
    assertHeld(() -> syncMayEnd = new CompletableFuture<>(), () -> syncMayEnd.complete(null));
  }

  @Test
  void whatGathersWhileASyncHangsComesOutInOrder() {
    try (InProcess server = new InProcess(data, unreliableDisk());
        TelnetClient wizard = server.open().logIn(server.wizardLogin())) {
      wizard.eval("1");
      syncMayEnd = new CompletableFuture<>();
      try {
        wizard.send("; for i in [1..200] echo($\"<{i}>\"); sleep(0.002); endfor");
        assertThat(wizard.expect("is paused")).doesNotContain("<");
      } finally {
        syncMayEnd.complete(null);
      }
      assertThat(wizard.expect("<200>").lines().filter(line -> line.startsWith("<")))
          .isEqualTo(IntStream.rangeClosed(1, 200).mapToObj(i -> "<" + i + ">").toList());
    }
  }

  @Test
  void healthFollowsTheDisk() {
    try (InProcess server = new InProcess(data, unreliableDisk(), "--web-port=0");
        TelnetClient wizard = server.open().logIn(server.wizardLogin())) {
      URI health = URI.create(server.announced("The web client") + "/health");
      full = true;
      try {
        wizard.send("; setvar(\"coins\", 7)");
        await().until(() -> get(health).equals("503 The journal cannot be written.\n"));
      } finally {
        full = false;
      }
      await().until(() -> get(health).equals("200 ok\n"));
    }
  }

  private static String get(URI address) throws IOException, InterruptedException {
    var request = HttpRequest.newBuilder(address).build();
    var response = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }

  private void assertHeld(Runnable trouble, Runnable remedy) {
    try (InProcess server = new InProcess(data, unreliableDisk());
        TelnetClient wizard = server.open().logIn(server.wizardLogin())) {
      wizard.eval("1");
      trouble.run();
      try {
        wizard.send("; setvar(\"coins\", 7); return \"paid\";");
        assertThat(wizard.expect("is paused")).doesNotContain("paid");
        try (TelnetClient latecomer = server.open()) {
          latecomer.expect("is paused");
        }
        wizard.send("; getvar(\"coins\")");
      } finally {
        remedy.run();
      }
      wizard.expect("=> \"paid\"");
      wizard.expect("=> 7");
    }
  }

  private Disk unreliableDisk() {
    return (Disk)
        Proxy.newProxyInstance(
            Disk.class.getClassLoader(),
            new Class<?>[] {Disk.class},
            (disk, method, arguments) -> {
              Object result = method.invoke(Disk.LOCAL, arguments);
              return result instanceof Disk.Output file ? unreliable(file) : result;
            });
  }

  private Disk.Output unreliable(Disk.Output file) {
    return new Disk.Output() {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (full) {
          throw new IOException("No space left on device");
        }
        file.write(bytes, offset, length);
      }

      @Override
      public void sync() throws IOException {
        syncMayEnd.join();
        file.sync();
      }

      @Override
      public void close() throws IOException {
        file.close();
      }
    };
  }
}
