package permafrost.testing;

import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.equalTo;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import permafrost.server.InProcess;
import permafrost.store.disk.Disk;

/** Whole servers in the test's own process, linked through a real broker. */
public final class LinkedWorlds implements AutoCloseable {
  /** One world's folder, and the server that runs it, with its wizard logged in. */
  public final class World {
    private final Path data;
    private final List<String> options;
    private String wizardLogin;
    private InProcess server;
    private TelnetClient wizard;

    private World(Path data, List<String> options, String wizardLogin) {
      this.data = data;
      this.options = options;
      this.wizardLogin = wizardLogin;
      worlds.add(this);
    }

    public World start() {
      server = new InProcess(data, Disk.LOCAL, options.toArray(String[]::new));
      wizardLogin = wizardLogin == null ? server.wizardLogin() : wizardLogin;
      wizard = server.open().logIn(wizardLogin);
      return this;
    }

    public void stop() {
      if (server != null) {
        wizard.close();
        server.close();
        server = null;
      }
    }

    /** A world with the same options in another folder, which holds a copy. It is not started. */
    public World in(Path copy) {
      return new World(copy, options, wizardLogin);
    }

    public Path data() {
      return data;
    }

    public InProcess server() {
      return server;
    }

    public TelnetClient wizard() {
      return wizard;
    }

    /** Has the wizard evaluate something, and gives the literal that comes back. */
    public String eval(String code) {
      return wizard.eval(code);
    }

    /** Waits until some code gives this literal. */
    public void awaitValue(String code, String literal) {
      await()
          .atMost(ServerProcess.PATIENCE)
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(20))
          .until(() -> eval(code), equalTo(literal));
    }

    public void awaitLink(String peer, String state) {
      awaitValue("link_info(\"" + peer + "\")[\"state\"]", "\"" + state + "\"");
    }

    /** Gives an object these members, as {@code @program} does. */
    public void program(String object, String members) {
      wizard.send("@program " + object).send(members.split("\n")).send(".").expect("Programmed");
    }
  }

  private final Path folder;
  private final NatsServer broker;
  private final List<World> worlds = new ArrayList<>();

  /** Starts a broker that has a user for each of these worlds. */
  public LinkedWorlds(Path folder, String... names) {
    this(folder, NatsServer.forWorlds(folder, names));
  }

  /** Takes over a broker, which may have other parties too. */
  public LinkedWorlds(Path folder, NatsServer broker) {
    this.folder = folder;
    this.broker = broker;
  }

  public NatsServer broker() {
    return broker;
  }

  /** Starts a new world with the core alone. It does not wait for its links to come up. */
  public World start(String name, List<String> links, String... moreOptions) {
    List<String> options = new ArrayList<>(broker.optionsFor(name, links.toArray(String[]::new)));
    options.add("--max-commands-per-second=0");
    options.addAll(List.of(moreOptions));
    return new World(folder.resolve(name), options, null).start();
  }

  @Override
  public void close() {
    try (broker) {
      worlds.forEach(World::stop);
    }
  }
}
