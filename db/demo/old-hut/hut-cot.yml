object:
  id: hut-cot
  name: cot
  description: Canvas on a frame of skis, under a heap of reindeer hides.

  advertisements:
    SLEEP IN:
      description: Have a nap
      aliases: [sleep, nap, lie on, lie in, lie down on]
      satisfies: {energy: 90}
      effect: The skis creak.
