package permafrost.store.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import permafrost.lang.Modifier;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Routine.Form;
import permafrost.world.Verb;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** Reads what {@link MembersWriter} wrote. Source stays text until it is first called. */
final class MembersReader {
  private interface Fields<T> {
    T read() throws IOException;
  }

  private static final Set<String> LISTS = Set.of("methods", "states", "verbs", "notes");

  private final LineReader in;
  private final World world;

  MembersReader(LineReader in, World world) {
    this.in = in;
    this.world = world;
  }

  /** The members as they now are, which is the very same instance if none changed. */
  Members readFields(WorldObject object, Members before) throws IOException {
    if (!in.isAtAnyOf(LISTS)) {
      return before;
    }
    Members.Builder after = Members.NONE.toBuilder();
    readList("methods", before.methods().values(), () -> readRoutine(object, Form.METHOD))
        .forEach(after::put);
    readList("states", before.states().values(), () -> readRoutine(object, Form.STATE))
        .forEach(after::put);
    after.verbs().addAll(readList("verbs", before.verbs(), this::readVerb));
    readList("notes", before.notes().entrySet(), () -> Map.entry(in.text("key"), in.text("text")))
        .forEach(note -> after.notes().put(note.getKey(), note.getValue()));
    return after.build();
  }

  private <T> List<T> readList(String name, Collection<T> was, Fields<T> fields)
      throws IOException {
    List<T> before = List.copyOf(was);
    if (!in.has(name)) {
      return before;
    }
    List<T> after = new ArrayList<>();
    in.beginArray();
    while (in.hasMore()) {
      in.beginObject();
      if (in.has("keep")) {
        long count = in.number();
        long from = in.number("from") - 1;
        if (from < 0 || count < 0 || from + count > before.size()) {
          throw in.damage("it keeps " + name + " that the object does not have");
        }
        after.addAll(before.subList((int) from, (int) (from + count)));
      } else {
        after.add(fields.read());
      }
      in.end();
    }
    return after;
  }

  private Routine readRoutine(WorldObject object, Form form) throws IOException {
    String name = in.text("name");
    Set<Modifier> modifiers = in.has("modifiers") ? readModifiers() : Set.of();
    WorldObject definer = in.has("definer") ? world.reference(in.number()) : object;
    WorldObject author = world.reference(in.number("author"));
    return new Routine(form, name, modifiers, in.text("source"), definer, author);
  }

  private Set<Modifier> readModifiers() throws IOException {
    Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
    in.beginArray();
    while (in.hasMore()) {
      try {
        modifiers.add(Modifier.valueOf(in.text().toUpperCase(Locale.ROOT)));
      } catch (IllegalArgumentException e) {
        throw in.damage("it names a modifier that does not exist");
      }
    }
    return modifiers;
  }

  private Verb readVerb() throws IOException {
    return new Verb(
        in.text("names"),
        in.text("prepositions"),
        in.text("method"),
        world.reference(in.number("author")));
  }
}
