package permafrost.broker;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;
import permafrost.net.TrustedCertificates;

/**
 * Checks a broker's certificate, and that it is for the broker's host. The NATS client checks no
 * host name by itself, and so would give the password to the holder of any trusted certificate.
 */
final class BrokerTrust extends X509ExtendedTrustManager {
  private final X509ExtendedTrustManager standard;

  private BrokerTrust(X509ExtendedTrustManager standard) {
    this.standard = standard;
  }

  /** Trusts the certificates in a PEM file, or with null those that Java trusts. */
  static SSLContext contextFor(@Nullable Path authorities) {
    try {
      KeyStore trusted = authorities == null ? null : read(authorities);
      var standard = (X509ExtendedTrustManager) TrustedCertificates.managersFor(trusted)[0];
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {new BrokerTrust(standard)}, null);
      return context;
    } catch (IOException | GeneralSecurityException e) {
      throw new BrokerException(
          "Cannot read the broker's certificate authority from " + authorities + ": " + e);
    }
  }

  private static KeyStore read(Path file) throws IOException, GeneralSecurityException {
    KeyStore store = TrustedCertificates.read(file);
    if (store.size() == 0) {
      throw new CertificateException("it holds no certificate");
    }
    return store;
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
      throws CertificateException {
    SSLParameters parameters = ((SSLSocket) socket).getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    ((SSLSocket) socket).setSSLParameters(parameters);
    standard.checkServerTrusted(chain, authType, socket);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return standard.getAcceptedIssuers();
  }

  // The NATS client calls none of the rest.

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    throw unsupported();
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw unsupported();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
      throws CertificateException {
    throw unsupported();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
      throws CertificateException {
    throw unsupported();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw unsupported();
  }

  private static CertificateException unsupported() {
    return new CertificateException("only a broker on a socket can be checked");
  }
}
