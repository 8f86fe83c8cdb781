object:
  id: hut-stew
  name: stew pot
  description: Topped up daily and, they say, never once emptied.

  advertisements:
    EAT FROM:
      description: Have a ladleful
      aliases: [eat]
      score: 60
      satisfies: {hunger: 90}
      effect: It is mostly peas.
      buff:
        name: a warm belly
        effect: {cold: -30}
        duration: 24
