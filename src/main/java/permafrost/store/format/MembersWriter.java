package permafrost.store.format;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import permafrost.lang.Modifier;
import permafrost.world.Members;
import permafrost.world.Routine;
import permafrost.world.Verb;

/**
 * Writes an object's methods, states, verbs and notes. A list that changed is written in its new
 * order, with each run of old members as a reference, so an edit costs what it touched.
 */
final class MembersWriter {
  private interface Fields<T> {
    void write(T member) throws IOException;
  }

  private final JsonGenerator json;

  MembersWriter(JsonGenerator json) {
    this.json = json;
  }

  void writeFields(long id, Members before, Members after) throws IOException {
    if (before == after) {
      return;
    }
    Fields<Routine> routines = routine -> writeRoutine(id, routine);
    writeList("methods", before.methods().values(), after.methods().values(), routines);
    writeList("states", before.states().values(), after.states().values(), routines);
    writeList("verbs", before.verbs(), after.verbs(), this::writeVerb);
    writeList("notes", before.notes().entrySet(), after.notes().entrySet(), this::writeNote);
  }

  private <T> void writeList(String name, Collection<T> was, Collection<T> is, Fields<T> fields)
      throws IOException {
    List<T> before = List.copyOf(was);
    List<T> after = List.copyOf(is);
    if (before.equals(after)) {
      return;
    }
    Map<T, Integer> places = new HashMap<>();
    for (int i = 0; i < before.size(); i++) {
      places.putIfAbsent(before.get(i), i);
    }
    json.writeArrayFieldStart(name);
    for (int i = 0; i < after.size(); ) {
      json.writeStartObject();
      Integer from = places.get(after.get(i));
      if (from == null) {
        fields.write(after.get(i++));
      } else {
        int run = commonRun(before.subList(from, before.size()), after.subList(i, after.size()));
        json.writeNumberField("keep", run);
        json.writeNumberField("from", from + 1);
        i += run;
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static <T> int commonRun(List<T> one, List<T> other) {
    int run = 0;
    while (run < Math.min(one.size(), other.size()) && one.get(run).equals(other.get(run))) {
      run++;
    }
    return run;
  }

  private void writeRoutine(long id, Routine routine) throws IOException {
    json.writeStringField("name", routine.name());
    if (!routine.modifiers().isEmpty()) {
      json.writeArrayFieldStart("modifiers");
      for (Modifier modifier : Modifier.values()) {
        if (routine.is(modifier)) {
          json.writeString(modifier.name().toLowerCase(Locale.ROOT));
        }
      }
      json.writeEndArray();
    }
    if (routine.definer().id() != id) {
      json.writeNumberField("definer", routine.definer().id());
    }
    json.writeNumberField("author", routine.author().id());
    json.writeStringField("source", routine.source());
  }

  private void writeVerb(Verb verb) throws IOException {
    json.writeStringField("names", verb.names());
    json.writeStringField("prepositions", verb.prepositions());
    json.writeStringField("method", verb.method());
    json.writeNumberField("author", verb.author().id());
  }

  private void writeNote(Map.Entry<String, String> note) throws IOException {
    json.writeStringField("key", note.getKey());
    json.writeStringField("text", note.getValue());
  }
}
