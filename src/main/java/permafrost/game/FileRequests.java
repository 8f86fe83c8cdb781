package permafrost.game;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.OK;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;
import static io.netty.handler.codec.http.HttpResponseStatus.TOO_MANY_REQUESTS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import permafrost.account.Account;
import permafrost.account.AddressRange;
import permafrost.account.Dialogue;
import permafrost.account.LoginScreen;
import permafrost.engine.Machine;
import permafrost.net.web.PageReply;
import permafrost.net.web.PageRequest;
import permafrost.source.sync.Operation;
import permafrost.source.sync.SyncFailure;
import permafrost.source.sync.SyncRequest;
import permafrost.task.Job;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.vm.Failure;
import permafrost.vm.Slice;
import permafrost.world.Transaction;
import permafrost.world.WorldObject;

/**
 * Answers {@code pull} and {@code push}. Each request is checked as a login is, but opens no
 * session. It then runs as one slice of that person's, and its reply waits for the sync.
 */
public final class FileRequests implements Consumer<PageRequest> {
  /** The limit on all requests under way. Parsed, they take some twenty times as much memory. */
  private static final long MAX_BYTES = 4 << 20;

  /** Requests up to this size need no share of that, so big ones cannot keep them out. */
  private static final int SMALL_BYTES = 16 << 10;

  private static final int MAX_REQUESTS = 256;
  private static final String BASIC = "Basic ";
  private static final PageReply BUSY =
      PageReply.tryLater(SERVICE_UNAVAILABLE, "The server is busy with other pulls and pushes.");
  private static final PageReply HELD =
      PageReply.tryLater(TOO_MANY_REQUESTS, "You have stored too much lately; wait a while.");

  private final Machine machine;
  private final LoginScreen login;
  private final Host host;

  /**
   * Not the world's own, whose hourly limit a big push could reach before its summary is logged.
   */
  private final TeamAudit audit;

  private final int maxBodyBytes;

  /** An address has one request at a time, so that each guess waits for the one before. */
  private final Set<AddressRange> busySites = new HashSet<>();

  private long bytes;

  public FileRequests(Game game, Host host, int maxBodyBytes) {
    this.machine = game.machine();
    this.login = game.login();
    this.host = host;
    this.audit = new TeamAudit(machine.world(), game.accounts(), machine.scheduler()::now);
    this.maxBodyBytes = maxBodyBytes;
  }

  @Override
  public void accept(PageRequest request) {
    HttpRequest head = request.head();
    Operation operation = Operation.named(head.uri().substring(PageRequest.FILES_PREFIX.length()));
    List<String> credentials = credentialsIn(head);
    int size = request.body().length;
    if (operation == null || !head.method().equals(HttpMethod.POST) || credentials.size() != 2) {
      request.reply().complete(PageReply.text(NOT_FOUND, "This is for permafrost pull and push."));
    } else if (head.headers().contains(HttpHeaderNames.ORIGIN)) {
      request.reply().complete(PageReply.text(FORBIDDEN, "No web page may pull or push."));
    } else if (busySites.size() >= MAX_REQUESTS
        || (size > SMALL_BYTES && bytes >= MAX_BYTES)
        || !busySites.add(request.site())) {
      request.reply().complete(BUSY);
    } else {
      bytes += size;
      Exchange exchange = new Exchange(request, operation);
      login.authenticate(exchange, credentials.get(0), credentials.get(1), exchange::parse);
    }
  }

  /** The name and the password, if the request has both. */
  private static List<String> credentialsIn(HttpRequest head) {
    String header = head.headers().get(HttpHeaderNames.AUTHORIZATION, "");
    try {
      String encoded = header.startsWith(BASIC) ? header.substring(BASIC.length()) : "";
      return List.of(new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2));
    } catch (IllegalArgumentException notBase64) {
      return List.of();
    }
  }

  /** One request under way. Whatever the login would say to a person is its refusal. */
  private final class Exchange implements Dialogue {
    private final PageRequest request;
    private final Operation operation;

    Exchange(PageRequest request, Operation operation) {
      this.request = request;
      this.operation = operation;
    }

    void parse(Account account) {
      await(Duration.ZERO, () -> parsed(account), Runnable::run);
    }

    /** Runs off the world's thread, and gives what is then to be done on it. */
    private Runnable parsed(Account account) {
      try {
        var parsed = new SyncRequest(operation, request.body(), maxBodyBytes);
        return () -> finish(answer(parsed, account.player()));
      } catch (SyncFailure malformed) {
        return () -> finish(PageReply.text(BAD_REQUEST, String.valueOf(malformed.getMessage())));
      }
    }

    private PageReply answer(SyncRequest parsed, WorldObject person) {
      Scheduler scheduler = machine.scheduler();
      if (request.reply().isDone()) {
        return BUSY; // Nobody is left to hear of it, so nothing may change.
      } else if (operation == Operation.PUSH && scheduler.pacing().holdsCommandsOf(person)) {
        return HELD;
      }
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      Function<Slice, Object> work =
          slice -> {
            body.writeBytes(parsed.answer(slice, person, deed -> audit.record(person, deed)));
            return 0L;
          };
      Job job = new Job(Job.Origin.OTHER, person, person);
      Outcome outcome = scheduler.slices().run(job, machine.vm().limits().ticks(), work);
      return outcome instanceof Outcome.Failed failed
          ? PageReply.text(FORBIDDEN, explain(failed.failure()) + " Nothing is changed.")
          : new PageReply(OK, "application/json", Map.of(), body.toByteArray());
    }

    private String explain(Failure failure) {
      if (failure.outOfTicks()) {
        return "That is too much work for one command; push some of the files at a time.";
      }
      return failure.message().endsWith(".") ? failure.message() : failure.message() + ".";
    }

    private void finish(PageReply reply) {
      Transaction transaction = machine.world().transaction();
      transaction.afterSync(
          reply.body().length,
          () -> {
            busySites.remove(request.site());
            bytes -= request.body().length;
            request.reply().complete(reply);
          });
      transaction.commit();
    }

    @Override
    public InetAddress address() {
      return request.visitor();
    }

    @Override
    public void say(String line) {
      finish(PageReply.text(FORBIDDEN, line));
    }

    @Override
    public void close(String farewell) {
      say(farewell);
    }

    @Override
    public void ask(String prompt, Consumer<String> answer) {
      throw new UnsupportedOperationException("a request cannot be asked anything");
    }

    @Override
    public void askSecret(String prompt, Consumer<String> answer) {
      ask(prompt, answer);
    }

    @Override
    public <T> void await(Duration delay, Supplier<T> work, Consumer<T> then) {
      host.offload(delay, work, then, () -> finish(BUSY));
    }
  }
}
