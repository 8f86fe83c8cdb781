# The prize of the puzzle.
object:
  id: hut-tin
  name: biscuit tin
  description: A note on the lid says "One each. Back soon."

  actions:
    RAID:
      description: Help yourself
      aliases: [open]
      guard: player does not have a biscuit
      effect:
        - give the player a biscuit
        - You take one biscuit, a century old and as good as it ever was.
