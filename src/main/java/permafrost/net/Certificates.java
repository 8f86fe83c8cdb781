package permafrost.net;

import io.netty.channel.Channel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * TLS from a certificate chain and a key in PEM files. Each new connection looks at the files, so a
 * renewal needs no signal; while they are unusable, as when only one has been replaced, the last
 * good pair serves.
 */
public final class Certificates {
  private static final Logger LOG = LoggerFactory.getLogger(Certificates.class);

  private final Path chainFile;
  private final Path keyFile;
  private List<ByteBuffer> lastRead = List.of();
  private String lastComplaint = "";
  private SslContext context;

  /**
   * Reads the files for the first time.
   *
   * @throws IOException with a sentence for the admin
   */
  public Certificates(Path chainFile, Path keyFile) throws IOException {
    this.chainFile = chainFile;
    this.keyFile = keyFile;
    lastRead = read();
    context = parse(lastRead);
  }

  /** A handler for the head of a new connection's pipeline. Handshakes compute off its thread. */
  public SslHandler newHandler(Channel channel) {
    return current().newHandler(channel.alloc(), ForkJoinPool.commonPool());
  }

  private synchronized SslContext current() {
    try {
      List<ByteBuffer> files = read();
      if (!files.equals(lastRead)) {
        lastRead = files;
        lastComplaint = "";
        context = parse(files);
        LOG.info("Using the renewed TLS certificate in {}", chainFile);
      }
    } catch (IOException e) {
      String complaint = String.valueOf(e.getMessage());
      if (!complaint.equals(lastComplaint)) {
        lastComplaint = complaint;
        LOG.warn("{} The last good certificate still serves.", complaint);
      }
    }
    return context;
  }

  private List<ByteBuffer> read() throws IOException {
    return List.of(read(chainFile), read(keyFile));
  }

  private static ByteBuffer read(Path file) throws IOException {
    try {
      return ByteBuffer.wrap(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new IOException("The TLS file " + file + " is missing or cannot be read.", e);
    }
  }

  private SslContext parse(List<ByteBuffer> files) throws IOException {
    try {
      var chainPem = new ByteArrayInputStream(files.get(0).array());
      X509Certificate[] chain =
          CertificateFactory.getInstance("X.509").generateCertificates(chainPem).stream()
              .map(X509Certificate.class::cast)
              .toArray(X509Certificate[]::new);
      if (chain.length == 0) {
        throw new GeneralSecurityException("there is no certificate");
      }
      PrivateKey key = PemKeys.parse(files.get(1).array(), chain[0].getPublicKey());
      requirePair(key, chain[0]);
      return SslContextBuilder.forServer(key, chain).sslProvider(SslProvider.JDK).build();
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      throw new IOException(
          "Cannot use %s and %s as a PEM certificate and its key: %s."
              .formatted(chainFile, keyFile, e.getMessage()),
          e);
    }
  }

  /** Nothing else notices a mismatch until every handshake fails. */
  private static void requirePair(PrivateKey key, Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    if (!signature.verify(signed)) {
      throw new GeneralSecurityException("the key belongs to another certificate");
    }
  }
}
