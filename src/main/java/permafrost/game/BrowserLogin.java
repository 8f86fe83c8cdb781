package permafrost.game;

import java.util.Objects;
import permafrost.account.Account;
import permafrost.account.Accounts;
import permafrost.account.LoginScreen;
import permafrost.account.Sessions;
import permafrost.account.Sessions.Session;
import permafrost.net.Input;
import permafrost.net.Output;
import permafrost.value.CoolError;
import permafrost.value.CoolMap;
import permafrost.value.Json;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.world.Transaction;

/**
 * Answers the {@code Web.Session} messages, by which a browser logs in with a form or a token. They
 * hold secrets, so world code can neither hear nor send one.
 */
final class BrowserLogin {
  private static final String PREFIX = "web.session.";

  /** Far more than a name, a password and an invitation need. */
  private static final int MAX_MESSAGE = 8 * 1024;

  private final Connections connections;
  private final Accounts accounts;
  private final LoginScreen loginScreen;
  private final Transaction transaction;

  BrowserLogin(
      Connections connections,
      Accounts accounts,
      LoginScreen loginScreen,
      Transaction transaction) {
    this.connections = connections;
    this.accounts = accounts;
    this.loginScreen = loginScreen;
    this.transaction = transaction;
  }

  static boolean handles(String messageName) {
    return Strings.fold(messageName).startsWith(PREFIX);
  }

  void handle(Connection connection, Input.Gmcp message) {
    if (message.json().length() > MAX_MESSAGE) {
      connection.say("That is too long for a name and a password.");
      return;
    }
    String request = Strings.fold(message.name()).substring(PREFIX.length());
    CoolMap fields = fieldsOf(message);
    BrowserSession browser = connection.browser();
    if (browser != null && connection.player() != null) {
      handleLoggedIn(connection, browser, request);
    } else if (browser != null) {
      handleForm(connection, browser, request, fields);
    } else if (connection.player() == null && request.equals("hello")) {
      greet(connection, fields);
    }
  }

  private void greet(Connection connection, CoolMap hello) {
    var browser =
        new BrowserSession(connection, connections, accounts, transaction, text(hello, "page"));
    connection.setBrowser(browser);
    connection.answer(null);
    String token = text(hello, "token");
    if (token.isEmpty()) {
      connection.send(new Output.Gmcp("Web.Session.Form", Json.print(loginScreen.describe())));
    } else {
      resume(connection, browser, token, isSet(hello, "take_over"));
    }
  }

  private void resume(
      Connection connection, BrowserSession browser, String token, boolean takesOver) {
    Session session = accounts.sessions().find(Sessions.hashOf(token), connections.now());
    Account account = session == null ? null : accounts.of(session.player());
    if (session == null || account == null) {
      connection.send(BrowserSession.ENDED);
      connection.close("Your session has ended. Please log in again.");
      return;
    }
    // A page that reconnects by itself must not throw her off the client that she has moved to.
    Connection present = connections.of(account.player());
    if (present == null || takesOver || browser.isInSamePageAs(present.browser())) {
      browser.resume(session);
      loginScreen.admit(connection, account);
    } else {
      connection.send(BrowserSession.ELSEWHERE);
      connection.close("");
    }
  }

  private void handleForm(
      Connection connection, BrowserSession browser, String request, CoolMap form) {
    connection.answer(null); // A form takes the place of any question that is open.
    browser.remember(isSet(form, "remember"));
    String name = text(form, "name").strip();
    String password = text(form, "password");
    switch (request) {
      case "connect" -> loginScreen.connect(connection, name, password);
      case "create" -> loginScreen.create(connection, name, password, text(form, "invitation"));
      case "guest" -> loginScreen.createGuest(connection);
      default -> {}
    }
  }

  private void handleLoggedIn(Connection connection, BrowserSession browser, String request) {
    if (request.equals("renew")) {
      browser.renew();
    } else if (request.equals("end")) {
      transaction.atomically(browser::end);
      connection.close("You have logged out.");
    }
  }

  private static CoolMap fieldsOf(Input.Gmcp message) {
    try {
      return Json.parse(message.json()) instanceof CoolMap fields ? fields : CoolMap.EMPTY;
    } catch (CoolError notJson) {
      return CoolMap.EMPTY;
    }
  }

  private static String text(CoolMap fields, String name) {
    return Objects.toString(fields.get(name), "");
  }

  private static boolean isSet(CoolMap fields, String name) {
    return Values.isTrue(Objects.requireNonNullElse(fields.get(name), 0L));
  }
}
