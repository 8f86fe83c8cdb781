# Something that burns fuel to give light. While it is lit, it lights a dark room.
object:
  id: light-source
  name: light source
  type: prototype

  defaults:
    lit: false
    fuel: 100

  methods:
    consume_fuel: reduce fuel by amount, minimum 0
    extinguish: set lit to false, emit darkness event
    ignite: set lit to true if fuel > 0

  simulate: |
    if fuel is negative, reset to 0
    if lit:
      consume_fuel(1)
      if fuel <= 0:
        extinguish()
        emit("A flame gutters and goes out.")

  advertisements:
    LIGHT:
      description: Light it
      aliases: [turn on]
      score: 30
      score_if: player is in a dark room
      guard: it has fuel and it is not lit
    EXTINGUISH:
      description: Put it out
      aliases: [douse, turn off, blow out, put out]
      score: 0
      guard: it is lit
      effect: extinguish()
