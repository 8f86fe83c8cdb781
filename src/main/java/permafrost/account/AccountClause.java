package permafrost.account;

import static permafrost.value.ErrorCode.E_RANGE;

import org.jspecify.annotations.Nullable;
import permafrost.source.Clause;
import permafrost.source.Clauses;
import permafrost.value.CoolError;
import permafrost.value.Strings;
import permafrost.value.Values;
import permafrost.world.WorldObject;

/** Carries the name of a player's account through source files, and never her password. */
public record AccountClause(Accounts accounts) implements Clause {
  @Override
  public String name() {
    return Clauses.ACCOUNT;
  }

  @Override
  public @Nullable Object read(WorldObject object) {
    Account account = accounts.of(object);
    return account == null ? null : account.name();
  }

  /** Makes a locked account, or renames one. No import removes an account. */
  @Override
  public void write(WorldObject object, @Nullable Object value) {
    if (value == null) {
      return;
    }
    String name = PlayerNames.normalize(value.toString());
    if (!Strings.is(value) || !(PlayerNames.isWellFormed(name) || Visitors.isName(name))) {
      throw new CoolError(E_RANGE, "an account cannot be called " + Values.describe(value));
    }
    Account holder = accounts.named(name);
    if (holder != null && !holder.player().equals(object)) {
      throw new CoolError(E_RANGE, "the account " + name + " belongs to " + holder.player());
    }
    Account own = accounts.of(object);
    accounts.add(new Account(object, name, own == null ? "" : own.passwordHash()));
  }
}
