# One of the two who live here. Nothing in their files mentions the stew, the cot or the lamp:
# those advertise.
object:
  id: hut-dweller
  type: prototype
  inherits: $npc

  state:
    growth: {hunger: 2, energy: 1, fun: 1}
    range: 1

  # Their time passes only while they have a visitor, so an empty station writes nothing.
  simulate: if a player is nearby, proceed with normal simulation
