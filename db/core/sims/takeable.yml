# Something that can be picked up and carried about.
object:
  id: takeable
  name: takeable thing
  type: prototype
  takeable: true
