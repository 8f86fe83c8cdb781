-- factions: heroes' deeds ripple to allies and foes, and memories fade.
local heroes = {"Wren", "Osric", "Isolde", "Tam", "Maud", "Piers", "Edda", "Corin", "Sabine",
                "Hob", "Linnet", "Garrick", "Nessa"}
local factions = {"crown", "temple", "thieves", "merchants", "druids", "pirates", "mages"}
local ties = {
  crown = {crown = 4, temple = 1, thieves = -2, pirates = -3},
  temple = {temple = 4, crown = 1, mages = -2},
  thieves = {thieves = 4, pirates = 2, merchants = -3, crown = -2},
  merchants = {merchants = 4, thieves = -2, druids = -1},
  druids = {druids = 4, merchants = -2, mages = 1},
  pirates = {pirates = 4, thieves = 1, crown = -3, merchants = -2},
  mages = {mages = 4, temple = -3, druids = -1},
}

local Herald = {}

function Herald:credit(hero, faction, merit)
  local opinions = self.standing[hero]
  if not opinions then
    opinions = {}
    self.standing[hero] = opinions
  end
  for other, weight in pairs(ties[faction]) do
    opinions[other] = (opinions[other] or 0) + merit * weight
  end
end

function Herald:fade()
  for _, opinions in pairs(self.standing) do
    for faction, score in pairs(opinions) do
      if math.abs(score) <= 10 then
        opinions[faction] = nil
      else
        opinions[faction] = score > 0 and score - 10 or score + 10
      end
    end
  end
end

function Herald:friends()
  local counts = {}
  for _, opinions in pairs(self.standing) do
    for faction, score in pairs(opinions) do
      if score >= 15 then counts[faction] = (counts[faction] or 0) + 1 end
    end
  end
  return counts
end

local function main()
  Herald.standing = {}
  local seed, total = 3, 0
  for day = 1, 2000 do
    for _ = 1, 50 do
      seed = seed * 171 % 30269
      Herald:credit(heroes[seed % 13 + 1], factions[seed % 7 + 1], seed % 5 + 1)
    end
    Herald:fade()
    local counts = Herald:friends()
    for _, faction in ipairs(factions) do
      total = (total * 3 + (counts[faction] or 0)) % 1000003
    end
    Herald.standing[heroes[day % 13 + 1]] = nil
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
