# LIGHT, EXTINGUISH and the burning of fuel come from light-source.yml.
object:
  id: hut-lamp
  name: oil lamp
  emoji: 🪔
  inherits: [light-source.yml]
  description: A brass lamp, chained to a rafter so that nobody can borrow it.
  examine: A can of paraffin hangs beside it.

  defaults:
    fuel: 120

  advertisements:
    REFILL:
      description: Top it up from the can
      aliases: [fill]
      score: 20
      score_if: the lamp has no fuel
      guard: fuel is not full
      effect:
        - refill fuel
        - Paraffin glugs.
