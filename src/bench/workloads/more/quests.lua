-- quests: records under num keys, whose fields are written where they lie.
local Board = {}

function Board:offer(id, goal)
  self.quests[id] = {stage = "open", done = 0, goal = goal, reward = goal * 40}
end

function Board:advance(id, steps)
  local quest = self.quests[id]
  if not quest or quest.stage ~= "open" then return 0 end
  quest.done = quest.done + steps
  if quest.done >= quest.goal then quest.stage = "won" end
  return 1
end

function Board:collect()
  local gold = 0
  for _, quest in pairs(self.quests) do
    if quest.stage == "won" then
      gold = gold + quest.reward
      quest.stage = "open"
      quest.done = 0
    end
  end
  return gold
end

local function main()
  Board.quests = {}
  for id = 1, 60 do Board:offer(id, 10 + id % 17) end
  local luck, total = 9, 0
  for _ = 1, 2500 do
    for _ = 1, 80 do
      luck = luck * 75 % 65537
      total = total + Board:advance(luck % 64 + 1, luck % 3 + 1)
    end
    total = total + Board:collect()
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
