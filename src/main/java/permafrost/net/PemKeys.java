package permafrost.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import org.bouncycastle.asn1.ASN1Primitive;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** Reads a private key as certificate tools write it: PKCS #8, or the older RSA and EC forms. */
final class PemKeys {
  private PemKeys() {}

  static PrivateKey parse(byte[] pem, PublicKey publicKey)
      throws IOException, GeneralSecurityException {
    try (PemReader reader = new PemReader(new StringReader(new String(pem, US_ASCII)))) {
      for (PemObject block; (block = reader.readPemObject()) != null; ) {
        if (block.getType().equals("PRIVATE KEY")) {
          return decode(block.getContent(), publicKey);
        }
        if (block.getType().matches("(RSA|EC) PRIVATE KEY") && block.getHeaders().isEmpty()) {
          // PKCS #8 is the older form with its algorithm in front, and the public key has that.
          var algorithm = SubjectPublicKeyInfo.getInstance(publicKey.getEncoded()).getAlgorithm();
          var key = new PrivateKeyInfo(algorithm, ASN1Primitive.fromByteArray(block.getContent()));
          return decode(key.getEncoded(), publicKey);
        }
      }
    }
    throw new GeneralSecurityException("there is no private key without a passphrase");
  }

  private static PrivateKey decode(byte[] pkcs8, PublicKey publicKey)
      throws GeneralSecurityException {
    return KeyFactory.getInstance(publicKey.getAlgorithm())
        .generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
  }
}
