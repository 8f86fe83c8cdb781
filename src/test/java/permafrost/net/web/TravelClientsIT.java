package permafrost.net.web;

import static permafrost.testing.ServerProcess.PASSWORD;
import static permafrost.testing.ServerProcess.installed;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import permafrost.testing.ServerProcess;
import permafrost.testing.ThreeWorlds;

/** A walk through three worlds, with the real telnet and with a browser. */
class TravelClientsIT {
  @TempDir static Path folder;
  @AutoClose static ThreeWorlds worlds;

  @BeforeAll
  static void start() {
    worlds = new ThreeWorlds(folder, "--web-port=0");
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
      telnet.type("north\r");
      telnet.awaitOutput("North Hall");
      worlds.north.wizard().send("say Welcome.");
      telnet.awaitOutput("wizard says, \"Welcome\\.\"");
      telnet.type("home\r");
      telnet.awaitOutput("North Hall[\\s\\S]*East Hall");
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
      page.enter("north");
      page.awaitGameText("North Hall");
      worlds.north.wizard().send("say <i>Welcome.</i>");
      page.awaitGameText("wizard says, \"<i>Welcome.</i>\"");
      page.enter("east");
      page.awaitText("#room-name", "East Hall");
    }
  }
}
