# The puzzle: the key opens the chest, the chest holds the crank, and the crank turns the winch.
object:
  id: hut-winch
  name: winch
  description: Its chain runs down to the trapdoor. There is a square hole where a crank should be.

  actions:
    TURN:
      description: Haul up the trapdoor
      aliases: [wind, crank]
      guard: player has the crank
      effect:
        - open the trapdoor
        - take the crank from the player
        - put the crank in the sea chest
        - The chain grinds, and the trapdoor rises. The crank flies off, and lands in the chest.
