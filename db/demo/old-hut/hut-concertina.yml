object:
  id: hut-concertina
  name: concertina
  takeable: true
  description: Its bellows are patched with sealskin.

  advertisements:
    PLAY:
      description: Squeeze out a tune
      satisfies: {fun: 80}
      effect: It wheezes through most of a waltz.
