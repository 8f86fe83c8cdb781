# Starts out tired.
object:
  name: Pavel
  gender: male
  inherits: hut-dweller.yml
  description: He takes the night readings. At this time of year that is all of them.

  state:
    greeting: The first expedition left a chest. Its key is in the larder, if you are curious.
    needs: {hunger: 0, energy: 34, fun: 10}
