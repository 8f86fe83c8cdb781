package permafrost.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static permafrost.source.Workshop.edit;
import static permafrost.source.Workshop.filesIn;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import permafrost.server.InProcess;
import permafrost.store.disk.Disk;
import permafrost.testing.ServerProcess;
import permafrost.testing.TelnetClient;
import permafrost.value.Literals;

/** {@code pull} and {@code push}, against a live server and with real git. */
class PullPushTest {
  private record Result(int code, String text) {}

  private static final String PASSWORD = "pass: wörd-1";
  private static final InputStream KEYBOARD = System.in;
  private static final String WOLF =
      """
      // A wolf.
      object $TEAM.wolf
        parents $thing;
        with location = $TEAM.den;
        name = "wolf";
        num hp = 10;
        num bite = 3;
        list haunts = {$TEAM.den};

        method howl
          return "Awoo";
        endmethod

        method hurt
          hp = hp - 1;
          return hp;
        endmethod

        method growl
          return "Grr";
        endmethod
      endobject

      object $TEAM.den parents $room; endobject
      """;

  private static InProcess server;
  private static TelnetClient wizard;
  private static TelnetClient annInPlay;
  private static String url;
  private static int teams;

  @TempDir Path folder;
  private String team;
  private Path ann;
  private Path bob;

  @BeforeAll
  static void serve(@TempDir Path data) {
    server = new InProcess(data, Disk.LOCAL, "--web-port=0", "--default-role=programmer");
    url = server.announced("The web client");
    wizard = server.open().logIn(server.wizardLogin());
    annInPlay = server.open().logIn("create Ann " + PASSWORD);
    server.open().logIn("create Bob " + PASSWORD).close();
    server.open().logIn("create Cat " + PASSWORD).close();
  }

  @AfterAll
  static void stop() {
    System.setIn(KEYBOARD);
    wizard.close();
    annInPlay.close();
    server.close();
  }

  @BeforeEach
  void makeTeam() throws IOException {
    team = "pack" + ++teams;
    wizard.send("@team create " + team, "@team add " + team + " Ann", "@team add " + team + " Bob");
    assertThat(eval("lengthof(team_info($TEAM)[\"members\"])")).isEqualTo("2");
    ann = Files.createDirectory(folder.resolve("ann"));
    bob = folder.resolve("bob");
    write(ann, "wolf.cool", WOLF);
    assertThat(push("Ann", ann)).isEqualTo(new Result(0, "2 objects created, 0 changed.\n"));
  }

  private String eval(String code) {
    return wizard.eval(code.replace("TEAM", team));
  }

  private void programInPlay(String members) {
    assertThat(eval("program_object($TEAM.wolf, " + Literals.print(members) + ")")).isEqualTo("{}");
  }

  private void write(Path clone, String name, String text) throws IOException {
    Files.writeString(clone.resolve(name), text.replace("TEAM", team));
  }

  private static Result permafrost(String password, StringWriter out, Object... args) {
    System.setIn(new ByteArrayInputStream((password + "\n").getBytes(UTF_8)));
    String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
    int code = Main.execute(new PrintWriter(out, true), new PrintWriter(out, true), words);
    return new Result(code, out.toString().replace("\r\n", "\n"));
  }

  private static Result permafrost(Object... args) {
    return permafrost(PASSWORD, new StringWriter(), args);
  }

  private Result forTeam(String command, String who, Path clone, Object... more) {
    List<Object> args = new ArrayList<>(List.of(command, url, "--as", who, "--team", team, clone));
    args.addAll(List.of(more));
    return permafrost(args.toArray());
  }

  private Result push(String who, Path clone, Object... more) {
    return forTeam("push", who, clone, more);
  }

  private Result pull(String who, Path clone, Object... more) {
    return forTeam("pull", who, clone, more);
  }

  private static void succeeds(Result result) {
    assertThat(result.code()).as(result.text()).isZero();
  }

  private static void fails(Result result, String... parts) {
    assertThat(result.text()).contains(parts);
    assertThat(result.code()).isEqualTo(1);
  }

  private static void run(String program, String... args) {
    Stream<String> command =
        Stream.concat(Stream.of(ServerProcess.installed(program)), Stream.of(args));
    try (ServerProcess process = ServerProcess.program(command.toArray(String[]::new))) {
      assertThat(process.awaitExit()).as(process::output).isZero();
    }
  }

  private static void git(Path clone, String words) {
    String settings = "-c user.name=x -c user.email=x@example.org -c pull.rebase=false ";
    Stream<String> args = Stream.of((settings + words).split(" "));
    run("git", Stream.concat(Stream.of("-C", clone.toString()), args).toArray(String[]::new));
  }

  private static void commit(Path clone) {
    git(clone, "add -A");
    git(clone, "commit -m work");
  }

  private void cloneForBob() {
    git(ann, "init");
    commit(ann);
    git(folder, "clone ann bob");
  }

  @Test
  void aPushMakesTheTeamsObjectsAndLeavesHerInPlay() throws IOException {
    assertThat(eval("{owner($TEAM.wolf) == $TEAM, location($TEAM.wolf) == $TEAM.den}"))
        .isEqualTo("{1, 1}");
    assertThat(eval("foreign_code($TEAM.wolf)")).isEqualTo("{}");
    annInPlay.send("@history $" + team + ".wolf.howl").expect("Ann");
    Map<String, String> before = filesIn(ann);
    assertThat(push("Ann", ann).text()).isEqualTo("Nothing to push.\n");
    assertThat(pull("Ann", ann).text()).isEqualTo("0 objects written, 0 removed.\n");
    assertThat(filesIn(ann)).isEqualTo(before);
  }

  @Test
  void twoClonesAndPlayEachKeepTheirEdits() throws IOException {
    cloneForBob();
    edit(ann.resolve("wolf.cool"), "Awoo", "Awooo");
    edit(bob.resolve("wolf.cool"), "Grr", "Grrr");
    programInPlay("method nap return 1; endmethod");
    succeeds(push("Ann", ann));
    succeeds(push("Bob", bob));
    String all = "{$TEAM.wolf.howl(), $TEAM.wolf.growl(), $TEAM.wolf.nap()}";
    assertThat(eval(all)).isEqualTo("{\"Awooo\", \"Grrr\", 1}");

    commit(ann);
    commit(bob);
    git(bob, "pull --no-edit");
    edit(bob.resolve("wolf.cool"), "Awooo", "Yip");
    succeeds(push("Bob", bob));
    succeeds(push("Ann", ann));
    assertThat(eval(all)).isEqualTo("{\"Yip\", \"Grrr\", 1}");

    succeeds(pull("Ann", ann));
    succeeds(pull("Bob", bob));
    assertThat(ann.resolve("wolf.cool"))
        .hasSameTextualContentAs(bob.resolve("wolf.cool"))
        .content()
        .contains("// A wolf.", "Yip", "Grrr", "method nap", "haunts = {$" + team + ".den};")
        .contains("with location = $" + team + ".den;");
    commit(ann);
    commit(bob);
    git(bob, "pull --no-edit");
    assertThat(push("Bob", bob).text()).isEqualTo("Nothing to push.\n");
  }

  @Test
  void aStaleCloneGetsAConflictUntilItIsSettled() throws IOException {
    cloneForBob();
    edit(ann.resolve("wolf.cool"), "Awoo", "Ann's");
    succeeds(push("Ann", ann));
    edit(bob.resolve("wolf.cool"), "Awoo", "Bob's");
    edit(bob.resolve("wolf.cool"), "Grr", "Grrr");
    fails(push("Bob", bob), "wolf.cool:10:10: warning: conflict: method howl", "--force");
    fails(push("Bob", bob), "conflict: method howl");
    assertThat(eval("{$TEAM.wolf.howl(), $TEAM.wolf.growl()}")).isEqualTo("{\"Ann's\", \"Grrr\"}");
    fails(pull("Bob", bob), "has edits that were not pushed");
    assertThat(bob.resolve("wolf.cool")).content().contains("Bob's");
    succeeds(push("Bob", bob, "--force"));
    assertThat(eval("$TEAM.wolf.howl()")).isEqualTo("\"Bob's\"");
    succeeds(push("Ann", ann, "--reset"));
    assertThat(eval("{$TEAM.wolf.howl(), $TEAM.wolf.growl()}")).isEqualTo("{\"Ann's\", \"Grr\"}");
  }

  @Test
  void whatPlayStoresNeitherChurnsNorConflicts() throws IOException {
    Map<String, String> before = filesIn(ann);
    eval("{$TEAM.wolf.hurt(), create({$TEAM.wolf}, $TEAM)}");
    assertThat(pull("Ann", ann).text()).contains("0 objects written", "--values");
    assertThat(filesIn(ann)).isEqualTo(before);

    Path file = ann.resolve("wolf.cool");
    edit(file, "num hp = 10;", "public num hp = 10; // Hit points.");
    succeeds(push("Ann", ann));
    assertThat(eval("$TEAM.wolf.hp")).isEqualTo("9");
    programInPlay("bite = 4; description = \"Lean.\";");
    succeeds(pull("Ann", ann));
    assertThat(file).content().contains("hp = 10;", "bite = 4;", "\"Lean.\"", "// Hit points.");
    assertThat(push("Ann", ann).text()).isEqualTo("Nothing to push.\n");
    succeeds(pull("Ann", ann, "--values"));
    edit(file, "hp = 9;", "hp = 20;");
    succeeds(push("Ann", ann));
    assertThat(eval("$TEAM.wolf.hp")).isEqualTo("20");
  }

  @Test
  void aPulledAreaIsCheckedAndTestedWithNoServer() throws IOException {
    String box = eval("create({$container}, $TEAM)");
    String mine = "method mine return authority() == $TEAM; endmethod";
    eval("program_object(%s, %s)".formatted(box, Literals.print(mine)));
    eval("program_object($TEAM, \"public num size = 3;\")");
    eval("force_move(%s, $TEAM.den)".formatted(box));
    succeeds(pull("Bob", bob));
    String question = "wizard> ;{location(%s) == $TEAM.den, %1$s.mine(), $TEAM.size}\n";
    write(bob, "box.txt", question.formatted(box) + "wizard: => {1, 1, 3}\n");
    assertThat(permafrost("check", bob).text()).startsWith("No errors");
    succeeds(permafrost("test", "--world", bob, bob));
    assertThat(push("Bob", bob).text()).isEqualTo("Nothing to push.\n");
    succeeds(permafrost("check", ann.resolve("wolf.cool")));
  }

  @Test
  void aPlayersOwnFolderIsTestedWithHerRights() throws IOException {
    server.open().logIn("create Dee " + PASSWORD).close();
    String dee = eval("player_named(\"Dee\")");
    String kite = "object %s.kite method mine return authority(); endmethod endobject";
    write(ann, "wolf.cool", kite.formatted(dee));
    succeeds(permafrost("push", url, "--as", "Dee", ann));
    write(ann, "kite.txt", "wizard> ;%s.kite.mine()\nwizard: => %1$s\n".formatted(dee));
    assertThat(permafrost("check", ann).text()).startsWith("No errors");
    succeeds(permafrost("test", "--world", ann, ann));
  }

  @Test
  void aPlaceIsPulledAgainOnlyWithTheValues() throws IOException {
    succeeds(pull("Bob", bob));
    eval("{force_move($TEAM.wolf, #-1), force_move($TEAM.den, $TEAM.wolf)}");
    assertThat(pull("Bob", bob).text()).startsWith("0 objects written");
    assertThat(pull("Bob", bob, "--values").text()).startsWith("2 objects written");
    String files = String.join("", filesIn(bob).values());
    assertThat(files).containsOnlyOnce("with location").contains("location = $" + team + ".wolf;");
  }

  @Test
  void filesMayBeRenamedAndDeletedAndObjectsDestroyed() throws IOException {
    Path moved = Files.createDirectory(ann.resolve("beasts")).resolve("grey.cool");
    Files.move(ann.resolve("wolf.cool"), moved);
    Files.writeString(moved, "\uFEFF" + Files.readString(moved).replace("\n", "\r\n"));
    assertThat(push("Ann", ann).text()).isEqualTo("Nothing to push.\n");
    programInPlay("method nap return 1; endmethod");
    succeeds(pull("Ann", ann));
    assertThat(moved).content().startsWith("\uFEFF").contains("method nap return 1; endmethod\r\n");

    succeeds(pull("Bob", bob));
    eval("destroy($TEAM.wolf)");
    assertThat(pull("Bob", bob).text()).contains("0 objects written, 1 removed.");
    assertThat(pull("Ann", ann).text()).contains("is gone from the world");
    edit(moved, "parents $room;", "parents $room; name = \"den\";");
    assertThat(push("Ann", ann).text()).contains("was destroyed, and stays so", "1 changed");
    edit(moved, "Awoo", "Boo");
    fails(push("Ann", ann), "changed here and destroyed in the world");
    succeeds(push("Ann", ann, "--force"));

    Files.delete(moved);
    succeeds(push("Ann", ann));
    assertThat(eval("$TEAM.wolf.howl()")).isEqualTo("\"Boo\"");
    assertThat(pull("Ann", ann).text()).contains("2 objects written");
    Map<String, String> pulled = filesIn(ann);
    assertThat(push("Ann", ann, "--reset").text()).isEqualTo("0 objects created, 0 changed.\n");
    assertThat(filesIn(ann)).isEqualTo(pulled);
  }

  @Test
  void aPullLeavesUnpushedAndBrokenFilesAlone() throws IOException {
    programInPlay("method nap return 1; endmethod");
    for (String mistake : List.of("\"Mine\"", "\"Mine")) {
      write(ann, "wolf.cool", WOLF.replace("\"Awoo\"", mistake));
      Map<String, String> before = filesIn(ann);
      fails(pull("Ann", ann), "left as it is");
      assertThat(filesIn(ann)).isEqualTo(before);
    }
  }

  @Test
  void aRefusedPushChangesNothing() throws IOException {
    edit(ann.resolve("wolf.cool"), "Awoo", "Never");
    Map<String, String> refusals =
        Map.of(
            "object $thing name = \"x\"; endobject", "$thing is not this team's to change",
            "object $mine endobject", "can make only an 'object $" + team + ".NAME'",
            "object #999999 endobject", "#999999 does not exist",
            "object $TEAM.x with role = \"wizard\"; endobject", "a push cannot set 'role'",
            "object $TEAM.x with owner = #0; endobject", "a push cannot set 'owner'",
            "object $TEAM.x author #0 method f endmethod endobject", "only an import accepts",
            "object $TEAM.x with location = $start_room; endobject", "is not yours",
            "object $TEAM.x native method f; endobject", "only a wizard",
            "object $TEAM.x method f return nil; endmethod endobject", "bad.cool:1:",
            "object $TEAM.wolf endobject", "declared twice");
    String next = eval("lengthof(named_objects())");
    for (Map.Entry<String, String> refusal : refusals.entrySet()) {
      write(ann, "bad.cool", refusal.getKey());
      fails(push("Ann", ann), refusal.getValue());
    }
    write(ann, "bad.cool", "object $TEAM.x endobject");
    fails(push("Cat", ann), "You are not on that team.");
    fails(permafrost("wrong", new StringWriter(), "push", url, "--as=Ann", ann), "do not match");
    fails(permafrost("push", url, "--as=Ann", ann), "push it with --team " + team);
    fails(permafrost("push", "http://mud.example.org", "--as=Ann", ann), "only for this machine");
    eval("set_quota($TEAM, \"objects\", 2)");
    fails(push("Ann", ann), "may have at most 2 objects");
    eval("{set_quota($TEAM, \"objects\", 3), set_quota($TEAM, \"bytes\", 20000)}");
    write(ann, "bad.cool", "object $TEAM.x str s = \"" + "x".repeat(30_000) + "\"; endobject");
    fails(push("Ann", ann), "may have at most 20000 bytes");
    assertThat(eval("{$TEAM.wolf.howl(), lengthof(named_objects())}"))
        .isEqualTo("{\"Awoo\", " + next + "}");
  }

  @Test
  void aBannedPlayerIsKeptOut() {
    server.open().logIn("create Dan " + PASSWORD).close();
    wizard.send("@ban Dan for rudeness");
    eval("1");
    fails(permafrost("pull", url, "--as=Dan", bob), "You are banned");
  }

  @Test
  void aRequestThatIsCutShortChangesNothing() throws IOException {
    String body = "[[\"%s\",\"MERGE\"],[\"f\",\"object $%1$s.cub endobject\"]]".formatted(team);
    String login = Base64.getEncoder().encodeToString(("Ann:" + PASSWORD).getBytes(UTF_8));
    String head =
        "POST /files/push HTTP/1.1\r\nHost: localhost\r\nAuthorization: Basic %s\r\nContent-Length: %d\r\n\r\n";
    URI address = URI.create(url);
    try (Socket socket = new Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write((head.formatted(login, body.length() + 1) + body).getBytes(UTF_8));
    }
    assertThat(pull("Ann", ann).text()).isEqualTo("0 objects written, 0 removed.\n");
  }

  @Test
  void aProgrammerWithNoTeamMakesObjectsUnderHerNumber() throws IOException {
    String hint = permafrost("pull", url, "--as=Cat", bob).text();
    String header = hint.substring(hint.indexOf("object #")).strip().replace("NAME", "kite");
    write(
        bob,
        "kite.cool",
        header + "\n  with published = true;\n  method fly return 1; endmethod\nendobject\n");
    assertThat(permafrost("push", url, "--as=Cat", bob).text()).contains("1 object created");
    edit(bob.resolve("kite.cool"), "return 1", "return 2");
    assertThat(permafrost("push", url, "--as=Cat", bob).text())
        .contains("0 objects created, 1 changed");
    assertThat(eval(header.replace("object ", "") + ".fly()")).isEqualTo("2");
    assertThat(permafrost("pull", url, "--as=Cat", bob).text()).contains("0 objects written");
  }

  @Test
  void bigFoldersGoInParts() throws IOException {
    String object = "object $TEAM.n%d parents $thing; description = \"%s\"; endobject\n";
    for (int file = 0; file < 3; file++) {
      Stream<String> objects =
          IntStream.range(300 * file, 300 * file + 300)
              .mapToObj(i -> object.formatted(i, "x".repeat(1200)));
      write(ann, file + ".cool", objects.collect(Collectors.joining()));
    }
    fails(push("Ann", ann), "at a time");
    succeeds(push("Ann", ann, ann.resolve("0.cool")));
    succeeds(push("Ann", ann));
    assertThat(pull("Bob", bob).text()).contains("902 objects written");
    assertThat(push("Bob", bob).text()).isEqualTo("Nothing to push.\n");
  }

  @Test
  void tooMuchCodeForOneCommandIsRefused() throws IOException {
    String method = "method m%d\n" + "  player.tell(\"Some text.\");\n".repeat(100) + "endmethod\n";
    Stream<String> methods = IntStream.range(0, 170).mapToObj(method::formatted);
    write(
        ann,
        "big.cool",
        methods.collect(Collectors.joining("", "object $TEAM.big\n", "endobject")));
    fails(push("Ann", ann), "too much work for one command", "Nothing is changed.");
  }

  @Test
  void aWatchPushesEachSave() throws IOException, InterruptedException {
    StringWriter out = new StringWriter();
    Thread watch =
        new Thread(
            () ->
                permafrost(PASSWORD, out, "push", url, "--as=Ann", "--team", team, "--watch", ann));
    watch.start();
    try {
      await().until(() -> out.toString().contains("Nothing to push."));
      edit(ann.resolve("wolf.cool"), "\"Awoo\"", "nonsense");
      await().until(() -> out.toString().contains("no variable named 'nonsense'"));
      edit(ann.resolve("wolf.cool"), "nonsense", "42");
      await().until(() -> out.toString().contains("1 changed"));
      assertThat(eval("$TEAM.wolf.howl()")).isEqualTo("42");
    } finally {
      watch.interrupt();
      watch.join();
    }
  }

  @Test
  void httpsNeedsATrustedCertificate(@TempDir Path data) {
    Path certificate = data.resolve("cert.pem");
    String request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout %s -out %s";
    run("openssl", request.formatted(data.resolve("key.pem"), certificate).split(" "));
    try (var secure = new InProcess(data, Disk.LOCAL, "--web-port=0", "--web-tls")) {
      int port = URI.create(secure.announced("The web client")).getPort();
      String password = secure.announced("The password of");
      Object[] pull = {"pull", "https://localhost:" + port, "--as=wizard", bob, "--values"};
      fails(permafrost(password, new StringWriter(), pull), "--trust");
      pull[4] = "--trust=" + certificate;
      succeeds(permafrost(password, new StringWriter(), pull));
      pull[1] = "https://127.0.0.1:" + port;
      fails(permafrost(password, new StringWriter(), pull), "is not to be trusted");
    }
  }
}
