# Starts out hungry.
object:
  name: Sunniva
  gender: female
  inherits: hut-dweller.yml
  description: She has read the thermometer every three hours since March, and eats like it.

  state:
    greeting: Minus forty-one and falling. Is that stew I smell?
    needs: {hunger: 34, energy: 0, fun: 0}
