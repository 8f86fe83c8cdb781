object:
  id: hut-chest
  name: sea chest
  description: Camphor wood, with the name of a ship that did not go home.
  container: true
  locked: true
  capacity: 10
  contains: [hut-concertina, hut-crank]

  advertisements:
    UNLOCK:
      description: Turn the key in it
      guard: it is locked and player has the copper key
      effect: The lock gives with a crunch of frost.
    LOCK:
      description: Lock it again
      guard: it is not locked and player has the copper key
      effect: The lock snaps to.
