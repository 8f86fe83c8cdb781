object:
  id: hut-key
  name: copper key
  emoji: 🔑
  inherits: [takeable.yml]
  description: Green with age. Its label says "chest", in pencil.
