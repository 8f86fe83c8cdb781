package permafrost.net.web;

import static permafrost.testing.ServerProcess.PASSWORD;
import static permafrost.testing.ServerProcess.installed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.LinkedWorlds;
import permafrost.testing.ServerProcess;
import permafrost.testing.ThreeWorlds;

/** A walk through three worlds to fetch a gem, with the real telnet and with a browser. */
class TravelClientsIT {
  @TempDir static Path folder;
  @AutoClose static ThreeWorlds worlds;

  @BeforeAll
  static void start() {
    worlds = new ThreeWorlds(folder, "--web-port=0");
    for (LinkedWorlds.World world : List.of(worlds.east, worlds.west, worlds.north)) {
      world.eval("setvar(#0, \"gem\", create($luggage))");
      world.eval("setvar($gem, \"name\", \"gem\")");
    }
  }

  private static void putGemInWest() {
    worlds.west.eval("force_move(create($gem), $start_room)");
  }

  @Test
  void withTelnet() throws IOException {
    String port = worlds.east.server().announced("listening on").replaceFirst(".*:", "");
    String command = "exec " + installed("telnet") + " 127.0.0.1 " + port;
    try (ServerProcess telnet =
        ServerProcess.program(installed("script"), "-qfec", command, "/dev/null")) {
      telnet.awaitOutput("type it unseen");
      telnet.type("create Tess " + PASSWORD + "\r");
      telnet.awaitOutput("East Hall");
      telnet.type("west\r");
      telnet.awaitOutput("West Hall");
      telnet.type("say Hello.\r");
      worlds.west.wizard().expect("Tess@east says, \"Hello.\"");
      putGemInWest();
      telnet.type("get gem\rnorth\r");
      telnet.awaitOutput("North Hall[\\s\\S]*You have brought a gem along");
      worlds.north.wizard().send("say Welcome.");
      telnet.awaitOutput("wizard says, \"Welcome\\.\"");
      telnet.type("home\r");
      telnet.awaitOutput("North Hall[\\s\\S]*East Hall[\\s\\S]*You have brought a gem along");
      telnet.type("drop gem\r");
      worlds.east.wizard().expect("Tess drops the gem.");
    }
  }

  @Test
  @ExtendWith(Chromium.Resolver.class)
  void withABrowser(Chromium browser) {
    String address = worlds.east.server().announced("The web client is at");
    try (Page page = browser.open(address).logIn("create Bea")) {
      page.click("exits", "west");
      page.awaitGameText("West Hall");
      page.awaitText("#room-name", "west");
      page.enter("say <b>Hello.</b>");
      worlds.west.wizard().expect("Bea@east says, \"<b>Hello.</b>\"");
      putGemInWest();
      page.enter("get gem");
      page.enter("north");
      page.awaitGameText("North Hall");
      page.awaitGameText("You have brought a gem along.");
      worlds.north.wizard().send("say <i>Welcome.</i>");
      page.awaitGameText("wizard says, \"<i>Welcome.</i>\"");
      page.enter("east");
      page.awaitText("#room-name", "East Hall");
      worlds.east.awaitValue("lengthof(contents(player_named(\"Bea\")))", "1");
      page.enter("drop gem");
      worlds.east.wizard().expect("Bea drops the gem.");
    }
  }
}
