package permafrost.source;

import static permafrost.value.ErrorCode.E_QUOTA;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import permafrost.lang.Diagnostics;
import permafrost.lang.Expr;
import permafrost.lang.Identifier;
import permafrost.lang.Member;
import permafrost.lang.Names;
import permafrost.lang.ObjectDeclaration;
import permafrost.lang.Parser;
import permafrost.lang.SourceText;
import permafrost.lang.Suggestions;
import permafrost.value.CoolError;
import permafrost.value.ObjId;
import permafrost.value.Strings;
import permafrost.value.Ticks;
import permafrost.value.Values;
import permafrost.world.TeamName;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * What {@code $names} mean while some source loads: the objects that it declares, then the
 * variables that it gives {@code #0}, then those that {@code #0} has. The same goes for a {@link
 * TeamName}, with the team in the place of {@code #0}.
 */
public final class NameResolver {
  /** Each suggestion takes a pass over all the names. */
  private static final int MAX_SUGGESTIONS = 10;

  private final World world;
  private final Map<String, ObjId> declared = new HashMap<>();
  private final Map<String, Expr> systemConstants = new HashMap<>();
  private final Map<String, Object> systemValues = new HashMap<>();
  private final Set<ObjId> declaredTeams = new HashSet<>();
  private final NewNames newNames = new NewNames();
  private long sizeLeft;
  private int suggestions;
  private int failures;

  /** Names can stand for big values, so what they add to the constants is bounded in all. */
  NameResolver(World world, long maxNamedSize) {
    this.world = world;
    this.sizeLeft = maxNamedSize;
  }

  /** Takes note of the variables that a declaration gives {@code #0}. */
  void expectSystemObject(ObjectDeclaration system) {
    for (Member member : system.members()) {
      if (member instanceof Member.Variable variable && variable.value() != null) {
        systemConstants.put(variable.name().key(), variable.value());
      }
    }
  }

  /** Takes note of an object that is a team or is declared to be, and of the names it is given. */
  void expectTeam(ObjId team, ObjectDeclaration declaration) {
    declaredTeams.add(team);
    if (declaration.name() instanceof Expr.SystemName prefix) {
      for (Member member : declaration.members()) {
        if (member instanceof Member.Variable name && name.isPublic() && name.value() != null) {
          systemConstants.put(prefix.name().key() + "." + name.name().key(), name.value());
        }
      }
    }
  }

  /** Whether an object is a team, or will be when the installation ends. */
  boolean isTeam(ObjId id) {
    WorldObject object = world.find(id);
    return declaredTeams.contains(id) || (object != null && object.isTeam());
  }

  /** The team or the player that a name is one of, or null if its first half is neither. */
  @Nullable ObjId team(TeamName name) {
    String first = Strings.fold(name.team());
    Object value =
        first.matches("#\\d{1,16}") ? new ObjId(Long.parseLong(first.substring(1))) : lookUp(first);
    WorldObject object = world.find(value);
    return value instanceof ObjId id && (isTeam(id) || (object != null && object.isPlayer()))
        ? id
        : null;
  }

  boolean isDeclared(String key) {
    return declared.containsKey(key);
  }

  /** Settles which object a name means, whatever {@code #0} says. */
  public void declare(String key, ObjId object) {
    reserve(object);
    declared.put(key, object);
  }

  /** Keeps a number from being given to a new object. */
  void reserve(ObjId object) {
    if (object.id() <= World.MAX_ID) {
      world.reserveIdsBelow(object.id() + 1);
    }
  }

  /** An id that no object has or had. */
  public ObjId newId() {
    ObjId id = new ObjId(world.nextId());
    reserve(id);
    return id;
  }

  /** The object that a declaration is about, which may not exist yet; null after an error. */
  @Nullable ObjId identify(Expr header, Diagnostics diagnostics) {
    if (header instanceof Expr.SystemName system && Names.isReserved(system.name().text())) {
      String message = "'" + system.name().text() + "' is a reserved word, so it cannot be a $name";
      diagnostics.error(header.span(), message, "choose another");
    }
    if (header instanceof Expr.SystemName system && !declared.containsKey(system.name().key())) {
      String key = system.name().key();
      Object held = world.system().get(key);
      held = held != null ? held : ObjectOutline.literal(systemConstants.get(key));
      if (held == null || ObjId.NOTHING.equals(held)) {
        declare(key, newId());
      } else if (held instanceof ObjId object) {
        declare(key, object);
      }
    }
    ObjId id = object(header, diagnostics);
    if (id != null && (id.id() < 0 || id.id() > World.MAX_ID)) {
      diagnostics.error(header.span(), "no object can have the number " + id);
      return null;
    }
    return id;
  }

  /** Notes a name for {@link #publish}. */
  public void propose(String name, ObjId object, boolean replacesDestroyed) {
    newNames.add(name, object, replacesDestroyed);
  }

  /** Gives {@code #0} each proposed name that is free. */
  void publish() {
    newNames.giveTo(world, world.system(), world.system());
  }

  /** Whether the files that were read so far say what a number or a name stands for. */
  boolean isSettled(Expr name) {
    return name instanceof Expr.SystemName system
        ? declared.containsKey(system.name().key())
            || ObjectOutline.literal(systemConstants.get(system.name().key())) instanceof ObjId
        : name instanceof Expr.Literal;
  }

  /** The object that a number or a name stands for, or null, with no report, if it is none. */
  @Nullable ObjId find(Expr name) {
    Object value =
        name instanceof Expr.SystemName system
            ? lookUp(system.name().key())
            : ObjectOutline.literal(name);
    return value instanceof ObjId object ? object : null;
  }

  /** The object that a number or a name stands for, existing or not; null after an error. */
  @Nullable ObjId object(Expr name, Diagnostics diagnostics) {
    Object value = constant(name, diagnostics);
    if (value instanceof ObjId id && id.remote() != null) {
      diagnostics.error(name.span(), id + " is in another world, and cannot stand here");
      return null;
    } else if (value == null || value instanceof ObjId) {
      return (ObjId) value;
    }
    diagnostics.error(name.span(), "this is " + Values.describe(value) + ", not an object");
    return null;
  }

  /** The value of a constant; null after an error. */
  @Nullable Object constant(Expr constant, Diagnostics diagnostics) {
    int earlierFailures = failures;
    try {
      Object value = Parser.value(constant, part -> valueOfPart(part, diagnostics));
      return failures == earlierFailures ? value : null;
    } catch (CoolError error) {
      diagnostics.error(constant.span(), String.valueOf(error.getMessage()));
      return null;
    } finally {
      failures = earlierFailures; // A name in one constant may lead to another.
    }
  }

  private Object valueOfPart(Expr part, Diagnostics diagnostics) {
    if (part instanceof Expr.Literal literal) {
      return resolved(literal.value());
    } else if (part instanceof Expr.RemoteObject remote) {
      return resolved(world.name().localized(remote.id()));
    }
    return named((Expr.SystemName) part, diagnostics);
  }

  /** A stand-in, so that the other mistakes of a list are found too. */
  private Object failed() {
    failures++;
    return ObjId.NOTHING;
  }

  /** The object itself rather than its id, where it exists, which saves each use a lookup. */
  private Object resolved(Object value) {
    WorldObject object = world.find(value);
    return object == null ? value : object;
  }

  private Object named(Expr.SystemName system, Diagnostics diagnostics) {
    Object value = lookUp(system.name().key());
    if (value == null) {
      diagnostics.error(
          system.span(),
          "nothing is named " + TeamName.spell(system.name().text()),
          hint(system.name()));
      return failed();
    }
    sizeLeft -= Values.size(value);
    if (sizeLeft < 0) {
      throw new CoolError(E_QUOTA, "the values that these names stand for are too big in all");
    }
    return resolved(value);
  }

  /** What a name, in lower case and without its dollar sign, stands for. */
  public @Nullable Object lookUp(String key) {
    ObjId object = declared.get(key);
    if (object != null) {
      return object;
    } else if (systemConstants.get(key) instanceof Expr.Literal literal) {
      return literal.value();
    }
    // Each is worked out once, which also ends a cycle of names.
    Expr constant = systemConstants.remove(key);
    if (constant != null) {
      // It may be in another text. Its mistakes are reported when #0 is read.
      Object value = constant(constant, new Diagnostics(new SourceText("", "")));
      if (value != null) {
        systemValues.put(key, value);
      }
    }
    Object given = systemValues.get(key);
    return given == null ? inWorld(key) : given;
  }

  /** What a name stands for, whatever the source says of it. */
  @Nullable Object inWorld(String key) {
    TeamName name = TeamName.parse(key);
    if (name == null) {
      return world.system().get(key);
    }
    WorldObject team = world.find(team(name));
    return team == null ? null : name.valueOn(team);
  }

  private @Nullable String hint(Identifier name) {
    if (++suggestions > MAX_SUGGESTIONS) {
      return null;
    }
    List<String> known = new ArrayList<>();
    declared.keySet().stream().sorted().forEach(key -> known.add(TeamName.spell(key)));
    world.system().shape().variables().forEach(variable -> known.add("$" + variable.name()));
    TeamName dotted = TeamName.parse(name.text());
    WorldObject team = dotted == null ? null : world.find(team(dotted));
    if (dotted != null && team != null) {
      world.charge((long) Ticks.LISTING_NAME * team.shape().size());
      TeamName.forEachOf(
          team, (object, own) -> known.add(TeamName.spell(dotted.team()) + "." + own));
    }
    return Suggestions.hint(TeamName.spell(name.text()), known, world::charge);
  }
}
