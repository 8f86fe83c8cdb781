object:
  id: hut-biscuit
  name: sledging biscuit
  type: prototype
  takeable: true
  description: It could be used as a roof tile.

  actions:
    EAT:
      effect: [It takes some time., destroy it]
