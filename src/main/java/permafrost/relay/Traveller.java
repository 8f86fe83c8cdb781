package permafrost.relay;

/**
 * What a player's own world says of her when she asks to visit another.
 *
 * @param number that of her object at home
 * @param room the number of the room that she wants to enter
 * @param exitWorld the world whose exit she has taken
 */
public record Traveller(long number, String name, long room, String exitWorld) {}
