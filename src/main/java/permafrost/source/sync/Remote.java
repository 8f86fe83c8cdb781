package permafrost.source.sync;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import permafrost.source.FolderOwner;
import permafrost.value.Styles;

/** A server, as the folder of one person or team sees it. */
public final class Remote {
  /** Carries a request to the server, with the person's name and password. */
  public interface Transport {
    /** Gives the body of the reply. Throws a {@link SyncFailure} if the server refuses. */
    byte[] send(Operation operation, byte[] body) throws IOException;
  }

  /** Names the folder of bases, so that one working copy can serve several worlds. */
  final String tag;

  /** What source calls the person or the team. */
  final String ownerName;

  final FolderOwner owner;
  final long maxRequestBytes;
  private final Transport transport;
  private final String team;

  /**
   * Greets the server, which checks the password.
   *
   * @param team empty for the person's own objects
   */
  public Remote(Transport transport, String team) throws IOException {
    this.transport = transport;
    this.team = team;
    Row greeting = Row.at(Row.decode(transport.send(Operation.GREET, body("", List.of()))), 0);
    tag = greeting.text(0);
    ownerName = Styles.strip(greeting.text(1));
    maxRequestBytes = greeting.number(2);
    FolderOwner described = FolderOwner.parse(greeting.text(3));
    if (described == null || !tag.matches("[\\w-]{1,40}")) {
      throw SyncFailure.malformed();
    }
    owner = described;
  }

  /** All the owner's objects, in as many requests as it takes. */
  List<ListedObject> list() throws IOException {
    List<ListedObject> objects = new ArrayList<>();
    long after = 0;
    while (true) {
      List<Row> rows = ask(Operation.LIST, after, List.of());
      Row next = Row.at(rows, 0);
      rows.stream().skip(1).map(ListedObject::decode).forEach(objects::add);
      if (next.text(0).isEmpty()) {
        return objects;
      } else if (next.number(0) <= after) {
        throw SyncFailure.malformed();
      }
      after = next.number(0);
    }
  }

  /** An answer for each question, in as many requests as it takes. */
  List<ReadAnswer> read(List<Row> questions, boolean takesValues) throws IOException {
    List<ReadAnswer> answers = new ArrayList<>();
    while (answers.size() < questions.size()) {
      List<Row> batch = batchOf(questions.subList(answers.size(), questions.size()));
      List<Row> reply = ask(Operation.READ, takesValues, batch);
      if (reply.isEmpty() || reply.size() > batch.size()) {
        throw SyncFailure.malformed();
      }
      reply.stream().map(ReadAnswer::decode).forEach(answers::add);
    }
    return answers;
  }

  List<Row> ask(Operation operation, Object argument, List<Row> rows) throws IOException {
    byte[] body = body(argument, rows);
    if (body.length > maxRequestBytes || rows.size() > SyncRequest.MAX_FILES) {
      throw new SyncFailure(
          ("That is %d files and %d bytes, and the server takes %d files and %d bytes at a time."
                  + " Name some of the files after the folder.")
              .formatted(rows.size(), body.length, SyncRequest.MAX_FILES, maxRequestBytes));
    }
    return Row.decode(transport.send(operation, body));
  }

  /** As many of the first rows as one request may have, with room to spare; at least one. */
  private List<Row> batchOf(List<Row> rows) {
    int count = 0;
    long bytes = 0;
    while (count < Math.min(rows.size(), SyncRequest.MAX_FILES)) {
      bytes += Row.encode(List.of(rows.get(count))).length;
      if (count > 0 && bytes > maxRequestBytes / 4) {
        break;
      }
      count++;
    }
    return rows.subList(0, count);
  }

  private byte[] body(Object argument, List<Row> rows) {
    List<Row> all = new ArrayList<>(rows);
    all.add(0, Row.of(team, argument));
    return Row.encode(all);
  }
}
