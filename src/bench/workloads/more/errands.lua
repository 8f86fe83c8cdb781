-- quests: heroes take on quests as their flags allow, and their deeds complete them.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local quests = {
  rats = { after = {}, reward = 10, goals = { ["kill rat"] = 5 } },
  herbs = { after = {}, reward = 15, goals = { ["find herb"] = 4, ["meet healer"] = 1 } },
  wolves = { after = { "rats" }, reward = 30, goals = { ["kill wolf"] = 6, ["find pelt"] = 3 } },
  cure = { after = { "herbs", "rats" }, reward = 40, goals = { ["find herb"] = 6, ["meet healer"] = 2 } },
  road = { after = { "wolves" }, reward = 60, goals = { ["kill bandit"] = 8, ["meet mayor"] = 1 } },
  relic = { after = { "cure", "road" }, reward = 90, goals = { ["find relic"] = 2, ["kill rat"] = 3 } },
  crown = { after = { "relic" }, reward = 200, goals = { ["kill bandit"] = 4, ["meet mayor"] = 3 } },
}

local Hero = {}
Hero.__index = Hero

function Hero.new() return setmetatable({ flags = {}, journal = {}, experience = 0 }, Hero) end

function Hero:may_start(name)
  if self.flags[name] or self.journal[name] then return false end
  for _, flag in ipairs(quests[name].after) do
    if not self.flags[flag] then return false end
  end
  return true
end

function Hero:visit_board()
  for name in pairs(quests) do
    if self:may_start(name) then self.journal[name] = {} end
  end
end

function Hero:has_finished(name)
  for goal, needed in pairs(quests[name].goals) do
    if (self.journal[name][goal] or 0) < needed then return false end
  end
  return true
end

function Hero:record(kind, target)
  local deed = kind .. " " .. target
  for name, progress in pairs(self.journal) do
    if quests[name].goals[deed] then
      progress[deed] = (progress[deed] or 0) + 1
      if self:has_finished(name) then
        self.journal[name] = nil
        self.flags[name] = true
        self.experience = self.experience + quests[name].reward
      end
    end
  end
end

local kinds = { "kill", "kill", "find", "meet" }
local targets = { kill = { "rat", "wolf", "bandit" }, find = { "herb", "pelt", "relic" },
                  meet = { "healer", "mayor", "beggar" } }

local function main()
  Dice:reset(99)
  local score = 0
  for _ = 1, 150 do
    local hero = Hero.new()
    for turn = 1, 250 do
      if turn % 8 == 1 then hero:visit_board() end
      local kind = Dice:pick(kinds)
      hero:record(kind, Dice:pick(targets[kind]))
    end
    score = score + hero.experience
  end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
