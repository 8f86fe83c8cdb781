package permafrost.http;

import static permafrost.value.ErrorCode.E_INTERNAL;
import static permafrost.value.ErrorCode.E_QUOTA;
import static permafrost.value.ErrorCode.E_RANGE;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import permafrost.engine.Machine;
import permafrost.net.client.ClientReply;
import permafrost.net.client.ClientRequest;
import permafrost.net.client.HttpClient;
import permafrost.task.HostCalls;
import permafrost.task.RateLimit;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Styles;
import permafrost.value.Values;
import permafrost.vm.Frame;
import permafrost.vm.Suspension;
import permafrost.world.WorldObject;

/** Sends the requests of world code once they are on disk, and holds each caller to her limits. */
public final class Outbound {
  private static final Logger LOG = LoggerFactory.getLogger(Outbound.class);

  /** Each request that is under way takes a socket, and may take the memory of a whole reply. */
  private static final int MAX_UNDER_WAY = 64;

  private static final int MAX_UNDER_WAY_EACH = 16;

  private final HostCalls hostCalls;
  private final Callers callers;
  private final HttpSettings settings;
  private final HttpClient client;
  private final Executor worldThread;
  private final RateLimit<WorldObject> rate;

  /** The caller of each request that is under way. */
  private final List<WorldObject> underWay = new ArrayList<>();

  private record Call(
      WorldObject caller, ClientRequest request, Duration limit, List<Secret> secrets) {}

  public Outbound(Machine machine, HttpSettings settings, HttpClient client, Executor worldThread) {
    this.hostCalls = machine.scheduler().hostCalls();
    this.callers = machine.vm().service(Callers.class);
    this.settings = settings;
    this.client = client;
    this.worldThread = worldThread;
    int perMinute = settings.requestsPerMinute();
    rate =
        new RateLimit<>(
            perMinute, perMinute, Duration.ofMinutes(1), machine.scheduler().clock()::now);
  }

  Suspension request(Frame frame, CoolMap described) {
    WorldObject caller = frame.authority();
    callers.requireAllowed(caller);
    RequestReader reader = new RequestReader(described, name -> secretOf(caller, name));
    ClientRequest request = reader.read(settings.maxBodyBytes());
    Duration limit = reader.timeout(settings.timeout());
    client.requireAllowed(request.url());
    if (!rate.tryTake(caller)) {
      throw new CoolError(
          E_QUOTA, "a caller can send " + settings.requestsPerMinute() + " requests a minute");
    }
    Call call = new Call(caller, request, limit, reader.secrets());
    return hostCalls.await(
        frame,
        limit.toMillis() / 1000.0,
        HttpClient.lateness(request.url(), limit),
        Values.footprint(described),
        pending -> send(call, pending));
  }

  private Secret secretOf(WorldObject caller, String name) {
    callers.requireSecret(caller, name);
    Secret secret = settings.secrets().get(name);
    if (secret == null) {
      throw new CoolError(E_RANGE, "the server has no secret '" + name + "'");
    }
    return secret;
  }

  private void send(Call call, HostCalls.Pending pending) {
    if (Collections.frequency(underWay, call.caller) >= MAX_UNDER_WAY_EACH) {
      pending.finish(tooMany("a caller", MAX_UNDER_WAY_EACH));
      return;
    } else if (underWay.size() >= MAX_UNDER_WAY) {
      pending.finish(tooMany("the server", MAX_UNDER_WAY));
      return;
    }
    underWay.add(call.caller);
    var unused =
        client
            .send(call.request, call.limit)
            .thenApply(reply -> resultOf(reply, call.secrets))
            .exceptionally(Outbound::errorOf)
            .thenAcceptAsync(
                outcome -> {
                  underWay.remove(call.caller);
                  pending.finish(outcome);
                },
                worldThread);
  }

  private static CoolError tooMany(String who, int most) {
    return new CoolError(E_QUOTA, who + " can have " + most + " requests under way at once");
  }

  /** The client's thread does this, since a body may be long. */
  private static Object resultOf(ClientReply reply, List<Secret> secrets) {
    Function<String, Object> masked =
        text -> {
          String rest = Styles.strip(text);
          for (Secret secret : secrets) {
            rest = secret.maskIn(rest);
          }
          return ForeignText.of(rest);
        };
    return CoolMap.builder()
        .put("status", (long) reply.status())
        .put("headers", ForeignText.headers(reply.headers(), name -> true, masked))
        .put("body", masked.apply(reply.body()))
        .build();
  }

  private static CoolError errorOf(Throwable thrown) {
    if (thrown instanceof CompletionException && thrown.getCause() != null) {
      return errorOf(thrown.getCause());
    } else if (thrown instanceof CoolError error) {
      return new CoolError(error.code(), Styles.strip(error.getMessage()));
    }
    // Its message could quote a secret.
    LOG.error("The HTTP client failed with {}", thrown.getClass().getName());
    return new CoolError(E_INTERNAL, "the HTTP client failed");
  }
}
