object:
  id: hut-crank
  name: iron crank
  takeable: true
  description: One end is square.
