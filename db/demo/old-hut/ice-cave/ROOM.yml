room:
  name: Ice Cave
  area: Petrel Station
  description: The first expedition's cold store, cut into blue ice that glows by itself.
  on_enter: Your breath tinkles as it freezes.
  exits:
    up:
      to: ../
      message: You climb the ladder.
      effect: [lock the trapdoor, The trapdoor drops shut behind you.]
