-- hoists: sends the cages of a mine to fetch miners and carry them between levels.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local mine = {}

local function add_once(list, value)
  for _, each in ipairs(list) do
    if each == value then return end
  end
  list[#list + 1] = value
end

local Cage = {label = "cage", top_speed = 0.5, capacity = 450.0}
Cage.__index = Cage

function Cage:new()
  return setmetatable({depth = 1.0, speed = 0.0, load = 0.0, stops = {}, riders = {}, waiting = {}}, self)
end

-- Estimates the seconds until this cage could fetch `miner`.
function Cage:delay_for(miner)
  local distance, last = 0.0, self.depth
  for _, level in ipairs(self.stops) do
    distance = distance + math.abs(level - last)
    last = level
  end
  return (distance + math.abs(miner.origin - last)) / self.top_speed + 2 * #self.waiting
end

function Cage:summon(miner)
  table.insert(self.waiting, miner)
  add_once(self.stops, miner.origin)
end

function Cage:open_gate(level, now)
  local i = 1
  while self.riders[i] do
    local miner = self.riders[i]
    if miner.goal == level then
      table.remove(self.riders, i)
      self.load = self.load - miner.weight
      mine:note(("%s leaves the %s on level %d after %d seconds."):format(miner.name, self.label, level,
        now - miner.rang))
    else
      i = i + 1
    end
  end
  i = 1
  while self.waiting[i] do
    local miner = self.waiting[i]
    if miner.origin ~= level then
      i = i + 1
    elseif self.load + miner.weight > self.capacity then
      add_once(self.stops, level)
      i = i + 1
    else
      table.insert(self.riders, table.remove(self.waiting, i))
      self.load = self.load + miner.weight
      add_once(self.stops, miner.goal)
    end
  end
end

function Cage:tick(now)
  local level = self.stops[1]
  if not level then return end
  local gap = level - self.depth
  self.speed = math.min(self.top_speed, self.speed + 0.2 * (1.0 - self.load / (2 * self.capacity)))
  if math.abs(gap) > self.speed then
    self.depth = self.depth + (gap > 0 and self.speed or -self.speed)
  else
    self.depth, self.speed = level, 0.0
    table.remove(self.stops, 1)
    self:open_gate(level, now)
  end
end

local Skip = setmetatable({label = "ore skip", top_speed = 0.9, capacity = 220.0}, Cage)
Skip.__index = Skip

-- Miners dislike the skip, and take it only to the surface unless it is much quicker.
function Skip:delay_for(miner)
  return Cage.delay_for(self, miner) + (miner.goal == 1 and 0.0 or 12.0)
end

local SECONDS = 42000
local NAMES = {"Dai", "Emrys", "Gwil", "Huw", "Ianto", "Morgan", "Rhys", "Taliesin"}

function mine:note(line)
  self.total = (self.total * 31 + #line) % 1000000007
end

function mine:ring(cages, now)
  local miner = {name = dice:pick(NAMES), origin = dice:roll(9), rang = now}
  miner.goal = miner.origin == 1 and 1 + dice:roll(8) or dice:roll(miner.origin - 1)
  miner.weight = 60.0 + dice:roll(120) / 2
  local best, least = nil, math.huge
  for _, cage in ipairs(cages) do
    local delay = cage:delay_for(miner)
    if delay < least then best, least = cage, delay end
  end
  best:summon(miner)
end

local function main()
  dice.seed = 1913
  mine.total = 0
  local cages = {Cage:new(), Cage:new(), Cage:new(), Skip:new(), Skip:new()}
  for now = 1, SECONDS do
    if dice:roll(now % 600 < 120 and 2 or 5) == 1 then mine:ring(cages, now) end
    for _, cage in ipairs(cages) do cage:tick(now) end
  end
  return mine.total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
