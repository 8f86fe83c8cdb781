package permafrost.http;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.FORBIDDEN;
import static io.netty.handler.codec.http.HttpResponseStatus.INTERNAL_SERVER_ERROR;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.SERVICE_UNAVAILABLE;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import permafrost.engine.Machine;
import permafrost.net.web.PageQueue;
import permafrost.net.web.PageReply;
import permafrost.net.web.PageRequest;
import permafrost.task.AnonymousCalls;
import permafrost.value.CoolMap;
import permafrost.world.Routine;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Takes each request for a page to its route's handler, and lets the reply go after the sync. */
public final class Inbound {
  private static final Pattern TARGET =
      Pattern.compile(PageRequest.PREFIX + "(" + Routes.NAME + ")([/.?].*|)", Pattern.DOTALL);

  /** A wizard's handler has no quota of tasks, and anyone can set it off. */
  private static final int MAX_WAITING_HANDLERS = 100;

  private static final PageReply NO_PAGE = PageReply.text(NOT_FOUND, "There is no such page.");
  private static final PageReply FAILED =
      PageReply.text(INTERNAL_SERVER_ERROR, "This page failed.");
  private static final PageReply HELD =
      PageReply.tryLater(SERVICE_UNAVAILABLE, "This page is busy or paused.");

  private final World world;
  private final Routes routes;
  private final AnonymousCalls calls;
  private final HttpSettings settings;
  private final PageQueue queue;
  private final Consumer<PageRequest> files;

  /** How many calls of each object's handler have not ended. */
  private final Map<WorldObject, Integer> unfinished = new HashMap<>();

  /**
   * @param files answers the requests of pulls and pushes, which share the queue
   */
  public Inbound(
      Machine machine, HttpSettings settings, PageQueue queue, Consumer<PageRequest> files) {
    this.world = machine.world();
    this.routes = machine.vm().service(Routes.class);
    this.calls = new AnonymousCalls(machine.vm(), machine.scheduler());
    this.settings = settings;
    this.queue = queue;
    this.files = files;
  }

  public boolean hasRequests() {
    return !queue.isEmpty();
  }

  /** Starts to answer one request, and says whether there was one. Call it between slices. */
  public boolean runNext() {
    PageRequest request = queue.poll();
    if (request == null) {
      return false;
    }
    PageReply refusal = request.reply().isDone() ? null : dispatch(request);
    if (refusal != null) {
      request.reply().complete(refusal);
    }
    return true;
  }

  /** Calls the handler, or gives the reason why not. */
  private @Nullable PageReply dispatch(PageRequest request) {
    if (request.head().uri().startsWith(PageRequest.FILES_PREFIX)) {
      files.accept(request);
      return null;
    }
    Matcher target = TARGET.matcher(request.head().uri());
    Route route = target.matches() ? routes.named(target.group(1)) : null;
    WorldObject object = route == null ? null : world.find(route.object());
    Routine handler = object == null ? null : object.kind().method(Routes.HANDLER);
    if (route == null || object == null || handler == null) {
      return NO_PAGE;
    }
    PageReply unproved = refusalOfProof(route, request);
    if (unproved != null) {
      return unproved;
    } else if (!calls.mayRun(object, handler)
        || unfinished.getOrDefault(object, 0) >= MAX_WAITING_HANDLERS) {
      return HELD;
    }
    CoolMap argument;
    try {
      argument = PageFormat.request(request, route, target.group(2));
    } catch (IllegalArgumentException malformed) {
      return PageReply.text(BAD_REQUEST, "The URL has a broken % escape.");
    }
    call(object, handler, argument, request.reply());
    return null;
  }

  private @Nullable PageReply refusalOfProof(Route route, PageRequest request) {
    if (route.proof() == Route.Proof.NONE) {
      return null;
    }
    Secret key = settings.secrets().get(route.secret());
    if (key == null) {
      return PageReply.text(INTERNAL_SERVER_ERROR, "The server lacks this page's secret.");
    }
    String wanted = "The header " + route.header() + " must hold the right " + route.proof().word();
    return route.isProvedBy(request, key) ? null : PageReply.text(FORBIDDEN, wanted + ".");
  }

  private void call(
      WorldObject object, Routine handler, CoolMap argument, CompletableFuture<PageReply> reply) {
    String subject = "the result of " + object + "." + Routes.HANDLER;
    unfinished.merge(object, 1, Integer::sum);
    calls.call(
        object,
        handler,
        argument,
        result -> PageFormat.reply(subject, result, settings.maxBodyBytes()),
        answer -> {
          unfinished.computeIfPresent(object, (key, count) -> count == 1 ? null : count - 1);
          PageReply page = answer == null ? FAILED : answer;
          world.transaction().afterSync(page.body().length, () -> reply.complete(page));
        });
  }
}
