package permafrost.analysis;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.analysis.Symbol.ObjectMember;
import permafrost.analysis.Symbol.Sort;
import permafrost.lang.Arity;
import permafrost.lang.Expr;
import permafrost.lang.Heading;
import permafrost.lang.Parser;
import permafrost.value.Ticks;
import permafrost.vm.Builtins;
import permafrost.vm.Vm;
import permafrost.world.Routine;
import permafrost.world.Slot;
import permafrost.world.TeamName;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * Follows mentions to what they stand for in a world, as far as one viewer may see. It keeps what
 * it finds out, so make a new one after the world has changed.
 *
 * <p>COOL has no types of object, so a receiver is known only if it is {@code this}, a number or a
 * {@code $name}. And {@code this} may be any descendant, with whatever its other parents give it.
 */
public final class Analysis {
  /** The part of a slice's ticks that work which nobody asked for may take. */
  private static final int UNASKED_SHARE = 5;

  /**
   * What a mention may stand for.
   *
   * @param isCertain false if the receiver is unknown, so that the symbols merely have its name
   */
  public record Meaning(List<Symbol> symbols, boolean isCertain) {}

  private final Vm vm;
  private final World world;
  private final WorldObject viewer;
  private final long allowance;
  private final Survey survey;

  public Analysis(Vm vm, WorldObject viewer) {
    this(vm, viewer, vm.limits().ticks() / UNASKED_SHARE);
  }

  /** The allowance is the most ticks that a search may spend if it can also do without. */
  public Analysis(Vm vm, WorldObject viewer, long allowance) {
    this.allowance = allowance;
    this.vm = vm;
    this.world = vm.world();
    this.viewer = viewer;
    this.survey = new Survey(world, allowance);
  }

  public Vm vm() {
    return vm;
  }

  public long allowance() {
    return allowance;
  }

  /** Whether the viewer may see an object's source and its private variables. */
  public boolean mayRead(WorldObject object) {
    return object.status().published() || viewer.controls(object);
  }

  /** How many arguments a method takes. The meter is told what it costs to find that out. */
  public static Arity arityOf(Routine method, LongConsumer meter) {
    Heading heading = Heading.of(method.source());
    meter.accept(method.source().length() / 2 + Parser.ticksFor(heading.parameters()));
    return heading.arity();
  }

  public Meaning meaningOf(Mention mention) {
    if (mention.kind() == Mention.Kind.LOCAL) {
      Symbol local = new Symbol.Local(Objects.requireNonNull(mention.declaration()));
      return new Meaning(List.of(local), true);
    } else if (mention.kind() == Mention.Kind.FUNCTION) {
      Builtins.Declaration function = vm.builtins().find(mention.key());
      return new Meaning(
          function == null ? List.of() : List.of(new Symbol.Function(function)), true);
    }
    WorldObject receiver = receiverOf(mention);
    List<WorldObject> receivers = new ArrayList<>();
    if (receiver == null) {
      receivers.addAll(likelyReceivers());
    } else {
      receivers.add(receiver);
      receivers.addAll(Objects.requireNonNullElse(otherReceiversOf(mention), List.of()));
    }
    Stream<Symbol> members = receivers.stream().map(each -> memberOf(each, mention));
    return new Meaning(members.filter(Objects::nonNull).distinct().toList(), receiver != null);
  }

  /**
   * The symbols to show for a mention: the one that its receiver has, if that is known and has one.
   * Otherwise they are all that it may mean, but for methods that only override another of those.
   */
  public List<Symbol> definitionsOf(Mention mention) {
    WorldObject receiver = receiverOf(mention);
    ObjectMember own = receiver == null ? null : memberOf(receiver, mention);
    if (own != null) {
      return List.of(own);
    }
    Set<Symbol> all = new LinkedHashSet<>(meaningOf(mention).symbols());
    return all.stream().filter(symbol -> !overridesAnyOf(all, symbol)).toList();
  }

  private static boolean overridesAnyOf(Set<Symbol> others, Symbol symbol) {
    return symbol instanceof ObjectMember member
        && member.definer().kind().ancestors().stream()
            .anyMatch(
                above -> others.contains(new ObjectMember(member.sort(), above, member.key())));
  }

  /** The object that is asked for a name, or null if the source does not show it. */
  public @Nullable WorldObject receiverOf(Mention mention) {
    Expr receiver = mention.receiver();
    WorldObject definer = mention.definer();
    if (receiver != null) {
      return objectNamedBy(receiver);
    } else if (mention.kind() == Mention.Kind.PASS) {
      List<WorldObject> parents = definer.parents();
      return parents.stream()
          .filter(parent -> parent.kind().method(mention.key()) != null)
          .findFirst()
          .orElse(parents.isEmpty() ? null : parents.get(0));
    }
    return mention.kind() == Mention.Kind.SYSTEM_NAME ? world.system() : definer;
  }

  /** The descendants that {@code this} may also be, or null if they are too many to look at. */
  @Nullable List<WorldObject> otherReceiversOf(Mention mention) {
    return mention.dependsOnThis() ? survey.descendantsOf(mention.definer()) : List.of();
  }

  /** The object that an expression always means: a number, a {@code $name} or a team's name. */
  public @Nullable WorldObject objectNamedBy(Expr expression) {
    if (expression instanceof Expr.SystemName system) {
      TeamName dotted = TeamName.parse(system.name().key());
      return dotted == null ? world.named(system.name().key()) : namedByTeam(dotted);
    } else if (expression instanceof Expr.Message message
        && message.receiver() instanceof Expr.SystemName team
        && message.name() instanceof Expr.Literal word
        && word.value() instanceof String variable) {
      return namedByTeam(new TeamName(team.name().key(), variable));
    }
    return expression instanceof Expr.Literal literal ? world.find(literal.value()) : null;
  }

  /** A variable of any other object may hold something else by the time that the code runs. */
  private @Nullable WorldObject namedByTeam(TeamName name) {
    WorldObject team = world.named(name.team());
    return team != null && team.isTeam() && team.kind().method(name.variable()) == null
        ? world.find(name.valueOn(team))
        : null;
  }

  /** The objects to guess from where a receiver is unknown, with those that have names first. */
  public List<WorldObject> likelyReceivers() {
    WorldObject system = world.system();
    Set<WorldObject> objects = new LinkedHashSet<>();
    for (int i = 0; i < system.shape().size(); i++) {
      WorldObject named = world.find(system.state().value(i));
      if (named != null) {
        objects.add(named);
      }
    }
    objects.addAll(Objects.requireNonNullElse(survey.distinctiveObjects(), List.of()));
    objects.remove(system); // Its variables are the $names, which are read in another way.
    List<WorldObject> readable = objects.stream().filter(this::mayRead).toList();
    world.charge(system.shape().size() + (long) Ticks.SURVEY_LOOKUP * readable.size());
    return readable;
  }

  /** The member that a mention reaches if this object is its receiver. */
  public @Nullable ObjectMember memberOf(WorldObject receiver, Mention mention) {
    String key = mention.key();
    return switch (mention.kind()) {
      case METHOD ->
          mention.isDeclaration()
              ? new ObjectMember(Sort.METHOD, receiver, key)
              : method(receiver, key);
      case PASS -> method(receiver, key);
      case STATE -> memberFor(Sort.STATE, receiver.kind().state(key));
      case SYSTEM_NAME -> variable(receiver, key, true);
      case VARIABLE -> variable(receiver, key, mayRead(receiver));
      case MESSAGE, QUOTED -> {
        ObjectMember method = method(receiver, key);
        boolean takesPrivate = mention.kind() == Mention.Kind.QUOTED && mayRead(receiver);
        yield method != null ? method : variable(receiver, key, takesPrivate);
      }
      case LOCAL, FUNCTION -> null;
    };
  }

  private static @Nullable ObjectMember method(WorldObject receiver, String key) {
    return memberFor(Sort.METHOD, receiver.kind().method(key));
  }

  private static @Nullable ObjectMember memberFor(Sort sort, @Nullable Routine routine) {
    return routine == null ? null : new ObjectMember(sort, routine.definer(), routine.key());
  }

  private static @Nullable ObjectMember variable(
      WorldObject receiver, String key, boolean takesPrivate) {
    Slot slot = receiver.shape().find(key);
    if (slot == null || !(takesPrivate || slot.isPublic())) {
      return null;
    }
    WorldObject furthest = receiver;
    for (WorldObject ancestor : receiver.kind().ancestors()) {
      furthest = ancestor.shape().indexOf(key) >= 0 ? ancestor : furthest;
    }
    return new ObjectMember(Sort.VARIABLE, furthest, key);
  }
}
