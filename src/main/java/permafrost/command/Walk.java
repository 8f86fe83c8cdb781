package permafrost.command;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Modifier;
import permafrost.task.Job;
import permafrost.task.Outcome;
import permafrost.task.Scheduler;
import permafrost.value.CoolList;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.vm.Code;
import permafrost.vm.Command;
import permafrost.vm.Failure;
import permafrost.vm.Frame;
import permafrost.vm.Messages;
import permafrost.world.Kind;
import permafrost.world.ObjectCounts;
import permafrost.world.Routine;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * One command on its way: if the {@link CommandHooks} allow, it is offered to the actor, the {@link
 * Rules}, what she carries, her place, what is there and what the place lists as nearby, until a
 * verb handles it.
 *
 * <p>Each candidate is a slice of its own, so one that fails is undone and the walk goes on. The
 * objects of one owner share a budget, so however many of them loop, they cost one slice's time.
 */
final class Walk {
  private static final Long NOT_ME = 1L;
  private static final String NEARBY = "nearby";
  private static final String UNKNOWN_COMMAND = "unknown_command";
  private static final int MAX_NEARBY = 1000;

  private final Dispatcher dispatcher;
  private final World world;
  private final Scheduler scheduler;
  private final WorldObject actor;
  private final WorldObject authority;
  private final Line line;
  private final Readings readings;
  private final Map<Kind, List<VerbPattern>> searched = new HashMap<>();

  /** The frame that performs this command, or null if it was typed. */
  private final @Nullable Frame performer;

  /** Null until another owner's object is tried, which for most commands is never. */
  private @Nullable ObjectCounts spentByOthers;

  private long spentByActor;
  private String word = "";
  private @Nullable Failure firstFailure;
  private boolean actorHasTraceback;

  Walk(
      Dispatcher dispatcher,
      WorldObject actor,
      WorldObject authority,
      Line line,
      @Nullable Frame performer) {
    this.dispatcher = dispatcher;
    this.world = dispatcher.vm.world();
    this.scheduler = dispatcher.scheduler;
    this.actor = actor;
    this.authority = authority;
    this.line = line;
    this.readings = new Readings(line, this::askAboutReadings);
    this.performer = performer;
  }

  /** Says whether a verb handled the command. If none did, the actor is told why. */
  boolean run() {
    if (line.isEmpty()) {
      return false;
    }
    word = line.verb();
    CommandHooks hooks = new CommandHooks(dispatcher, actor, performer);
    boolean isHandled = !hooks.allow(line) || findVerb();
    hooks.after(word);
    return isHandled;
  }

  private boolean findVerb() {
    WorldObject place = actor.location();
    if (offerTo(actor) || offerToRules() || offerAround(place)) {
      return true;
    }
    dispatcher.typedAt.remove(actor);
    if (firstFailure == null && (askAboutUnknown(place) || askAboutUnknown(actor))) {
      return false;
    }
    if (firstFailure == null) {
      scheduler.output().tell(actor, "I don't understand that.");
    } else if (!actorHasTraceback) {
      scheduler.reporter().tellPlayer(firstFailure, actor);
    }
    return false;
  }

  /**
   * The rules are everywhere, so they get no line that may be private or that her own verb lost.
   */
  private boolean offerToRules() {
    CoolList rules = Rules.objects(world);
    return rules.size() > 0
        && actor.isPlayer()
        && firstFailure == null
        && !CommandGroup.isPrivate(world, actor, word, performer)
        && offerToEach(rules);
  }

  private boolean offerAround(@Nullable WorldObject place) {
    // Anyone can make her verb fail, as by crowding the room, and must not get its text that way.
    if (firstFailure != null && CommandGroup.PRIVATE.includes(world, actor, word)) {
      return false;
    }
    return offerToEach(actor.contents()) || (place != null && offerIn(place));
  }

  private boolean offerIn(WorldObject place) {
    return offerTo(place) || offerToEach(place.contents()) || offerToEach(nearby(place));
  }

  private CoolList nearby(WorldObject place) {
    if (place.kind().method(NEARBY) != null
        && attempt(place, NEARBY, Code.NO_ARGUMENTS, Command.NONE, authority, Job.Origin.OTHER)
            instanceof Outcome.Returned returned
        && returned.value() instanceof CoolList list) {
      return list.slice(0, Math.min(list.size(), MAX_NEARBY));
    }
    return CoolList.EMPTY;
  }

  private boolean offerToEach(CoolList objects) {
    charge(objects.size());
    for (int i = 0; i < objects.size(); i++) {
      WorldObject object = world.find(objects.get(i));
      if (object != null && !object.equals(actor) && offerTo(object)) {
        return true;
      }
    }
    return false;
  }

  private boolean offerTo(WorldObject object) {
    List<VerbPattern> patterns = VerbTable.matching(world, object, word, searched);
    Set<Map.Entry<String, Command>> tried = patterns.size() > 1 ? new HashSet<>() : null;
    for (int i = 0; i < patterns.size(); i++) {
      VerbPattern pattern = patterns.get(i);
      long ticksToParse = pattern.ticksToParse(line);
      WorldObject account = accountOf(object);
      if (ticksToParse > budgetOf(account)) {
        continue;
      }
      spend(account, ticksToParse);
      Verb verb = pattern.verb();
      Command command = readings.forVerb(pattern, patterns);
      if (command == null || !object.exists() || isHidden(object, pattern)) {
        continue;
      }
      // A child that repeats its parent's verb must not have the method asked twice.
      if (tried == null || tried.add(Map.entry(Strings.fold(verb.method()), command))) {
        dispatcher.typedAt.put(actor, object);
        if (handles(object, verb.method(), command, verb.authorityFor(authority))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether a verb is protected from this actor. A wizard controls everyone, but the commands of
   * other players and characters are still not hers to run.
   */
  private boolean isHidden(WorldObject object, VerbPattern pattern) {
    if (object.equals(actor)) {
      return false;
    }
    Routine method = object.kind().method(pattern.verb().method());
    return method != null
        && method.is(Modifier.PROTECTED)
        && (!authority.controls(object)
            || object.isPlayer()
            || VerbTable.matching(world, actor, word, searched).contains(pattern));
  }

  private @Nullable Outcome askAboutReadings(CoolList pairs) {
    if (actor.kind().method(Readings.HOOK) == null) {
      return null;
    }
    Object[] args = {pairs};
    return attempt(actor, Readings.HOOK, args, line.whole(), authority, Job.Origin.OTHER);
  }

  private boolean askAboutUnknown(@Nullable WorldObject object) {
    return object != null
        && object.kind().method(UNKNOWN_COMMAND) != null
        && handles(object, UNKNOWN_COMMAND, line.whole(), authority);
  }

  private boolean handles(WorldObject object, String method, Command command, WorldObject as) {
    Job.Origin origin = countsAsTyped() ? Job.Origin.COMMAND : Job.Origin.OTHER;
    Outcome outcome = attempt(object, method, line.words(), command, as, origin);
    if (outcome instanceof Outcome.Returned returned) {
      return !NOT_ME.equals(returned.value());
    }
    return outcome instanceof Outcome.Waiting;
  }

  /** A player's own code may rephrase the line that she typed, and the verb can still read her. */
  private boolean countsAsTyped() {
    if (performer == null) {
      return true;
    }
    Job outer = scheduler.slices().current();
    return outer != null
        && outer.origin() == Job.Origin.COMMAND
        && actor.equals(performer.slice().player())
        && actor.equals(performer.self());
  }

  /** Runs one slice, or gives null if the object's owner has spent her budget. */
  private @Nullable Outcome attempt(
      WorldObject object,
      String method,
      Object[] args,
      Command command,
      WorldObject as,
      Job.Origin origin) {
    WorldObject owner = accountOf(object);
    long budget = budgetOf(owner);
    if (budget <= 0) {
      return null;
    }
    int depth = performer == null ? 1 : performer.depth() + 1;
    Job job = new Job(origin, actor, object);
    Outcome outcome =
        scheduler
            .slices()
            .run(
                job,
                budget,
                slice -> {
                  slice.setCommand(command);
                  return Messages.find(slice, object, method)
                      .call(slice, object, args, object, as, depth);
                });
    spend(owner, Ticks.OFFER_COMMAND + job.ticksSpent());
    if (outcome instanceof Outcome.Failed failed) {
      failed(failed.failure());
    }
    return outcome;
  }

  /** Whose budget an object spends. A rules object has its own, so its loop stops no other verb. */
  private WorldObject accountOf(WorldObject object) {
    return Rules.include(Rules.objects(world), object) ? object : object.owner();
  }

  /** A performer keeps half of what she has left, so that a stranger's verb cannot stop her. */
  private long budgetOf(WorldObject owner) {
    long whole =
        performer == null ? dispatcher.vm.limits().ticks() : performer.slice().ticksLeft() / 2;
    return whole - spentBy(owner);
  }

  private long spentBy(WorldObject owner) {
    if (owner.equals(actor)) {
      return spentByActor;
    }
    return spentByOthers == null ? 0 : spentByOthers.of(owner);
  }

  private void spend(WorldObject owner, long ticks) {
    if (owner.equals(actor)) {
      spentByActor += ticks;
    } else {
      spentByOthers = spentByOthers == null ? new ObjectCounts() : spentByOthers;
      spentByOthers.add(owner, ticks);
    }
    charge(ticks);
  }

  private void failed(Failure failure) {
    // Only the first is shown to her, or a hundred broken things of her own would drown her.
    WorldObject typist = firstFailure == null && performer == null ? actor : null;
    actorHasTraceback |= scheduler.reporter().tellAuthors(failure, typist);
    if (firstFailure == null) {
      firstFailure = failure;
    }
  }

  private void charge(long ticks) {
    if (performer != null) {
      performer.slice().charge(ticks);
    }
  }
}
