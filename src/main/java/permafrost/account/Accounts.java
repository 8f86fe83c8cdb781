package permafrost.account;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.vm.AccountNames;
import permafrost.world.Codec;
import permafrost.world.Index;
import permafrost.world.Role;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/** The accounts, in a table of the world, so that an account and its player commit together. */
public final class Accounts implements AccountNames {
  /** The account that every new world has. */
  public static final String WIZARD = "wizard";

  private final World world;
  private final Table<Long, Account> table;
  private final Index<String, Long> byName;
  private final Index<String, Long> byShape;

  /** Every look around asks for names, and a key of the table would be boxed for each. */
  private final Map<ObjId, String> names = new HashMap<>();

  private final Sessions sessions;

  private record AccountCodec(World world) implements Codec<Long, Account> {
    @Override
    public Object encode(Account account) {
      return CoolMap.EMPTY.with("name", account.name()).with("password", account.passwordHash());
    }

    @Override
    public Account decode(Long id, Object value) {
      CoolMap row = (CoolMap) value;
      return new Account(
          world.reference(id),
          String.valueOf(row.get("name")),
          String.valueOf(row.get("password")));
    }
  }

  public Accounts(World world) {
    this.world = world;
    table = world.open("accounts", new AccountCodec(world));
    byName = table.index(account -> Set.of(PlayerNames.key(account.name())));
    byShape = table.index(account -> Set.copyOf(PlayerNames.shapes(account.name())));
    table.follow(
        (id, before, after) ->
            names.compute(new ObjId(id), (same, old) -> after == null ? null : after.name()));
    sessions = new Sessions(world);
  }

  public Sessions sessions() {
    return sessions;
  }

  public @Nullable Account named(String name) {
    return firstLiving(byName.get(PlayerNames.key(name)));
  }

  public @Nullable Account of(@Nullable ObjId id) {
    WorldObject player = world.find(id);
    return player == null ? null : table.get(player.id());
  }

  @Override
  public @Nullable String nameOf(WorldObject player) {
    return names.get(player);
  }

  /** Whether a reader could take this word for the name of an account. */
  boolean hasLookAlike(String name) {
    return PlayerNames.shapes(name).stream()
        .anyMatch(shape -> firstLiving(byShape.get(shape)) != null);
  }

  /** The account of a destroyed player stays, for @undestroy, but does not hold her name. */
  private @Nullable Account firstLiving(Set<Long> ids) {
    for (long id : ids) {
      Account account = of(new ObjId(id));
      if (account != null) {
        return account;
      }
    }
    return null;
  }

  /** Why a new player cannot have this name, or null if she can. */
  public @Nullable String problemWith(String typedName) {
    String name = PlayerNames.normalize(typedName);
    if (named(name) != null || world.teams().named(name) != null) {
      return "That name is taken.";
    }
    String problem = PlayerNames.problem(name);
    if (problem == null && hasLookAlike(name)) {
      return "That name looks too much like another player's.";
    }
    return problem;
  }

  /** Makes a child of {@code $player}, who owns herself, and her account. */
  public Account create(String typedName, String passwordHash, Role role) {
    String name = PlayerNames.normalize(typedName);
    WorldObject generic = world.named("player");
    WorldObject player =
        world.create(generic == null ? List.of() : List.of(generic), world.system());
    world.setOwner(player, player);
    world.setStatus(player, player.status().withRole(role));
    world.set(player, "name", name);
    return add(new Account(player, name, passwordHash));
  }

  /** Ends the account's sessions too, since someone else may have known the old password. */
  public void setPassword(Account account, String passwordHash) {
    sessions.endAll(account.player());
    rehash(account, passwordHash);
  }

  /** Stores another hash of the same password. */
  void rehash(Account account, String passwordHash) {
    add(new Account(account.player(), account.name(), passwordHash));
  }

  /** Frees the name, and leaves the player an ordinary object. */
  public void remove(Account account) {
    table.remove(account.player().id());
    sessions.endAll(account.player());
    world.teams().forget(account.player());
    world.setStatus(account.player(), account.player().status().withRole(Role.NONE));
  }

  /**
   * Gives a locked account to each player who has none, as after an import, so that nobody else can
   * take her name before she is given a password. Where names clash, the older player keeps hers.
   */
  public void adoptPlayers() {
    world.forEach(
        object -> {
          if (object.isPlayer() && !object.equals(world.system()) && of(object) == null) {
            addLocked(object, Objects.toString(object.get("name"), ""));
          }
        });
  }

  /**
   * Gives {@code wizard} a password if she is locked, and makes her if there is no wizard at all.
   */
  public void ensureWizard(Supplier<String> passwordHash) {
    Account wizard = named(WIZARD);
    if (wizard != null && wizard.player().isWizard() && wizard.passwordHash().isEmpty()) {
      setPassword(wizard, passwordHash.get());
    } else if (wizard == null && all().noneMatch(account -> account.player().isWizard())) {
      create(WIZARD, passwordHash.get(), Role.WIZARD);
    }
  }

  private Stream<Account> all() {
    return table.rows().keySet().stream().map(id -> of(new ObjId(id))).filter(Objects::nonNull);
  }

  /** Gives a player an account with no password, under this name or, if she cannot, a free one. */
  private void addLocked(WorldObject player, String wanted) {
    String name = PlayerNames.normalize(wanted);
    if (!PlayerNames.isWellFormed(name) || named(name) != null) {
      name = "player" + player.id();
    }
    while (named(name) != null) {
      name += "_";
    }
    add(new Account(player, name, ""));
  }

  Account add(Account account) {
    table.put(account.player().id(), account);
    return account;
  }
}
