package permafrost.account;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PasswordsTest {
  @Test
  void aHashIsSaltedAndMatchesOnlyItsPassword() {
    String hash = Passwords.hash("correct horse", Passwords.Cost.NORMAL);

    assertThat(hash).startsWith("$argon2id$v=19$m=19456,t=2,p=1$");
    assertThat(Passwords.matches("correct horse", hash)).isTrue();
    assertThat(Passwords.matches("Correct horse", hash)).isFalse();
    assertThat(Passwords.hash("same", Passwords.Cost.LOW))
        .isNotEqualTo(Passwords.hash("same", Passwords.Cost.LOW));
  }

  @Test
  void bothSpellingsOfAnAccentMatch() {
    String hash = Passwords.hash("café au lait", Passwords.Cost.LOW);
    assertThat(Passwords.matches("cafe\u0301 au lait", hash)).isTrue();
  }

  @Test
  void nothingOpensALockedAccount() {
    assertThat(Passwords.matches("", "")).isFalse();
  }
}
