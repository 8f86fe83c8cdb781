package permafrost.net.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** HTTP by hand, since a polite client will not send what these tests need. */
final class Http {
  private Http() {}

  static Socket connect(int port) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(20_000);
    return socket;
  }

  /** Sends {@code request}, and gives all that comes back until the server closes. */
  static String exchange(int port, String request) throws IOException {
    try (Socket socket = connect(port)) {
      socket.getOutputStream().write(request.getBytes(ISO_8859_1));
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    }
  }

  /** The whole response to a GET, which names this port as its host unless a header does. */
  static String get(int port, String path, String... headers) throws IOException {
    var request = new StringBuilder("GET " + path + " HTTP/1.1\r\nConnection: close\r\n");
    for (String header : headers) {
      request.append(header).append("\r\n");
    }
    if (request.indexOf("\nHost:") < 0) {
      request.append("Host: localhost:").append(port).append("\r\n");
    }
    return exchange(port, request + "\r\n");
  }
}
