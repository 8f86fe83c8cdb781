package permafrost.account;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import permafrost.value.CoolMap;
import permafrost.value.ObjId;
import permafrost.world.Role;
import permafrost.world.Table;
import permafrost.world.World;
import permafrost.world.WorldObject;

/**
 * The accounts, in a table of the world, so that an account and its player commit together.
 *
 * <p>The indexes only ever grow, and each hit is checked against the table. They thus need no
 * undoing when an account is removed or a transaction rolls back.
 */
public final class Accounts {
  /** The account that every new world has. */
  public static final String WIZARD = "wizard";

  private final World world;
  private final Table table;
  private final Map<String, ObjId> byName = new HashMap<>();
  private final Map<String, ObjId> byShape = new HashMap<>();

  public Accounts(World world) {
    this.world = world;
    this.table = world.table("accounts");
    all().forEach(this::index);
  }

  public @Nullable Account named(String name) {
    String key = PlayerNames.key(name);
    Account account = of(byName.get(key));
    return account != null && PlayerNames.key(account.name()).equals(key) ? account : null;
  }

  public @Nullable Account of(@Nullable ObjId id) {
    WorldObject player = world.find(id);
    if (player == null || !(table.get(player.id()) instanceof CoolMap row)) {
      return null;
    }
    return new Account(
        player, String.valueOf(row.get("name")), String.valueOf(row.get("password")));
  }

  /** Why a new player cannot have this name, or null if she can. */
  public @Nullable String problemWith(String typedName) {
    String name = PlayerNames.normalize(typedName);
    if (named(name) != null) {
      return "That name is taken.";
    }
    String problem = PlayerNames.problem(name);
    if (problem == null
        && PlayerNames.shapes(name).stream().anyMatch(shape -> of(byShape.get(shape)) != null)) {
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

  public void setPassword(Account account, String passwordHash) {
    store(new Account(account.player(), account.name(), passwordHash));
  }

  /** Frees the name, and leaves the player an ordinary object. */
  public void remove(Account account) {
    table.remove(account.player().id());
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
    return table.rows().keySet().stream()
        .map(id -> of(new ObjId((Long) id)))
        .filter(Objects::nonNull);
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
    store(account);
    index(account);
    return account;
  }

  private void store(Account account) {
    table.put(
        account.player().id(),
        CoolMap.builder()
            .put("name", account.name())
            .put("password", account.passwordHash())
            .build());
  }

  private void index(Account account) {
    byName.put(PlayerNames.key(account.name()), account.player());
    PlayerNames.shapes(account.name()).forEach(shape -> byShape.put(shape, account.player()));
  }
}
