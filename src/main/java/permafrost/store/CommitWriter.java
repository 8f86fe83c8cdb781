package permafrost.store;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import permafrost.store.format.LineWriter;
import permafrost.store.format.ObjectWriter;
import permafrost.store.format.RowChanges;
import permafrost.store.format.ValueWriter;
import permafrost.world.ChangeSet;
import permafrost.world.ChangeSet.ObjectChange;
import permafrost.world.ChangeSet.RowChange;

/** Writes commits as the lines of a journal. */
final class CommitWriter {
  private final LineWriter out;
  private final JsonGenerator json;
  private final ValueWriter values;
  private final ObjectWriter objects;
  private final RowChanges rows;

  CommitWriter(LineWriter out, RowChanges rows) {
    this.out = out;
    this.rows = rows;
    json = out.json();
    values = new ValueWriter(json);
    objects = new ObjectWriter(json, values);
  }

  /** Whether every object and row ended up as it began. */
  static boolean changesNothing(ChangeSet changes) {
    for (ObjectChange change : changes.objects()) {
      if (!ObjectWriter.isUnchanged(change.before(), change.after())) {
        return false;
      }
    }
    for (RowChange change : changes.rows()) {
      if (!RowChanges.isUnchanged(change)) {
        return false;
      }
    }
    return true;
  }

  /** Writes a commit, as part of the group that begins with the commit numbered {@code group}. */
  void write(Commit commit, long number, long group) throws IOException {
    out.beginLine();
    json.writeNumberField("commit", number);
    json.writeNumberField("group", group);
    out.writeTime(commit.time());
    json.writeNumberField("next", commit.changes().nextId());
    if (commit.mark() != null) {
      json.writeStringField("mark", commit.mark().word());
    }
    writeObjects(commit.changes().objects());
    writeRows(commit.changes().rows());
    out.endLine();
    values.forget();
  }

  private void writeObjects(List<ObjectChange> changes) throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("objects");
    for (ObjectChange change : changes) {
      json.writeStartObject();
      objects.writeFields(
          change.object().id(), change.before().exists() ? change.before() : null, change.after());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeRows(List<RowChange> changes) throws IOException {
    if (changes.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("rows");
    for (RowChange change : changes) {
      json.writeStartObject();
      rows.writeFields(values, change);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
