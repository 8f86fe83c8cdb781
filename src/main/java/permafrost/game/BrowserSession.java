package permafrost.game;

import org.jspecify.annotations.Nullable;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.Sessions;
import permafrost.account.Sessions.Session;
import permafrost.net.Output;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.Values;
import permafrost.world.Transaction;

/** The session of one connection whose client has asked for one, and what it is told of it. */
final class BrowserSession {
  static final Output ENDED = new Output.Gmcp("Web.Session.Ended", "");
  static final Output ELSEWHERE = new Output.Gmcp("Web.Session.Elsewhere", "");

  private final Connection connection;
  private final Connections connections;
  private final Accounts accounts;
  private final Sessions sessions;
  private final Transaction transaction;
  private final String page;

  /** The hash of its token, or "" until it has one. */
  private String hash = "";

  private boolean remembered;
  private boolean wasReading;

  /** {@code page} tells one tab from another that has the same token. */
  BrowserSession(
      Connection connection,
      Connections connections,
      Accounts accounts,
      Transaction transaction,
      String page) {
    this.connection = connection;
    this.connections = connections;
    this.accounts = accounts;
    this.sessions = accounts.sessions();
    this.transaction = transaction;
    this.page = page;
  }

  boolean isInSamePageAs(@Nullable BrowserSession other) {
    return other != null && other.page.equals(page);
  }

  /** Chooses the lifetime of the session that a login will start. */
  void remember(boolean wanted) {
    remembered = wanted;
  }

  void resume(Session session) {
    hash = session.hash();
    remembered = session.remembered();
  }

  /**
   * Keeps the session from expiring, and tells the client who is logged in. Starts a session if
   * there is none: at a login, or when it has ended while she stayed connected.
   */
  void renew() {
    Account account = accounts.of(connection.player());
    if (account == null || connection.isClosed()) {
      return;
    }
    Session session = current();
    if (session == null || !session.player().equals(account.player())) {
      start(account);
    } else {
      transaction.atomically(() -> sessions.renew(session, connections.now()));
      announce(account, CoolMap.EMPTY);
    }
  }

  private void start(Account account) {
    String token = Sessions.randomToken();
    hash = Sessions.hashOf(token);
    Session session = new Session(hash, account.player(), connections.now(), remembered);
    transaction.atomically(() -> sessions.add(session));
    announce(account, CoolMap.EMPTY.with("token", token));
  }

  private void announce(Account account, CoolMap more) {
    CoolMap fields = more.with("name", account.name()).with("remembered", Values.of(remembered));
    connection.send(new Output.Gmcp("Web.Session.Open", Json.print(fields)));
  }

  /** Call it within a transaction. */
  void end() {
    sessions.end(hash);
  }

  boolean hasEnded() {
    return !hash.isEmpty() && (current() == null || accounts.of(connection.player()) == null);
  }

  private @Nullable Session current() {
    return sessions.find(hash, connections.now());
  }

  /** Tells the client whether a task will take its next line as text, if that has changed. */
  void reportReading(boolean isReading) {
    if (isReading != wasReading) {
      wasReading = isReading;
      connection.send(new Output.Gmcp("Web.Reading", String.valueOf(isReading)));
    }
  }
}
