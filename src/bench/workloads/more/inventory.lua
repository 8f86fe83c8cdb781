-- inventory: loot goes into stacks in a pack and a chest, and is used and moved.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local kinds = {
  arrow = { limit = 50, weight = 0.125 }, potion = { limit = 5, weight = 0.5 },
  bread = { limit = 10, weight = 0.25 }, ore = { limit = 20, weight = 2.0 },
  gem = { limit = 25, weight = 0.125 }, torch = { limit = 8, weight = 1.0 },
  pelt = { limit = 6, weight = 1.5 }, dagger = { limit = 1, weight = 1.25 },
}
local loot = { "arrow", "potion", "bread", "ore", "gem", "torch", "pelt", "dagger" }

local Container = { slots = 30 }
Container.__index = Container

function Container:new() return setmetatable({ stacks = {} }, self) end

function Container:weight()
  local total = 0.0
  for _, stack in ipairs(self.stacks) do
    total = total + kinds[stack.kind].weight * stack.count
  end
  return total
end

-- Tops up stacks and then starts new ones. Returns how many went in.
function Container:add(kind, amount)
  local limit, left = kinds[kind].limit, amount
  for _, stack in ipairs(self.stacks) do
    if stack.kind == kind and stack.count < limit then
      local moved = math.min(left, limit - stack.count)
      stack.count = stack.count + moved
      left = left - moved
      if left == 0 then break end
    end
  end
  while left > 0 and #self.stacks < self.slots do
    local size = math.min(left, limit)
    table.insert(self.stacks, { kind = kind, count = size })
    left = left - size
  end
  return amount - left
end

-- Takes from the last stacks first. Returns how many came out.
function Container:remove(kind, amount)
  local left = amount
  for i = #self.stacks, 1, -1 do
    local stack = self.stacks[i]
    if stack.kind == kind then
      local moved = math.min(left, stack.count)
      stack.count = stack.count - moved
      left = left - moved
      if stack.count == 0 then table.remove(self.stacks, i) end
      if left == 0 then break end
    end
  end
  return amount - left
end

-- What does not fit in the other comes back.
function Container:transfer(other, kind, amount)
  local taken = self:remove(kind, amount)
  local given = taken > 0 and other:add(kind, taken) or 0
  if given < taken then self:add(kind, taken - given) end
  return given
end

local Pack = setmetatable({ slots = 16, capacity = 80.0 }, Container)
Pack.__index = Pack

function Pack:add(kind, amount)
  local fits = math.min(amount, math.floor((self.capacity - self:weight()) / kinds[kind].weight))
  return fits > 0 and Container.add(self, kind, fits) or 0
end

local function main()
  Dice:reset(33)
  local pack, chest, score = Pack:new(), Container:new(), 0
  for _ = 1, 20000 do
    local kind, amount, action = Dice:pick(loot), Dice:roll(8), Dice:roll(10)
    if action <= 4 then
      score = score + pack:add(kind, amount)
    elseif action <= 7 then
      score = score + 2 * pack:remove(kind, amount)
    elseif action == 8 then
      score = score + 3 * pack:transfer(chest, kind, amount)
    else
      score = score + 5 * chest:transfer(pack, kind, amount)
    end
  end
  return score + math.floor(pack:weight() + chest:weight())
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
