-- crafting: a workshop fills orders from recipes, and makes the parts that it lacks.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local recipes = {
  plank = { makes = 4, level = 1, needs = { { "log", 1 } } },
  ingot = { makes = 2, level = 2, needs = { { "ore", 3 }, { "coal", 1 } } },
  nail = { makes = 8, level = 1, needs = { { "ingot", 1 } } },
  strap = { makes = 3, level = 1, needs = { { "hide", 1 } } },
  cord = { makes = 2, level = 1, needs = { { "flax", 3 } } },
  blade = { makes = 1, level = 4, needs = { { "ingot", 2 }, { "coal", 1 } } },
  sword = { makes = 1, level = 6, needs = { { "blade", 1 }, { "plank", 1 }, { "strap", 2 } } },
  shield = { makes = 1, level = 4, needs = { { "plank", 4 }, { "nail", 6 }, { "strap", 2 } } },
  bow = { makes = 1, level = 5, needs = { { "plank", 2 }, { "cord", 2 } } },
  chest = { makes = 1, level = 3, needs = { { "plank", 6 }, { "nail", 8 }, { "ingot", 1 } } },
}
local prices = { log = 3, ore = 4, coal = 2, hide = 6, flax = 1 }
local products = { "sword", "shield", "bow", "chest" }

local Workshop = {}
Workshop.__index = Workshop

function Workshop:count(item) return self.stock[item] or 0 end

function Workshop:store(item, amount) self.stock[item] = self:count(item) + amount end

function Workshop:skill() return math.min(10, 1 + self.experience // 5000) end

-- One try at a recipe. A failure uses up the parts.
function Workshop:craft(item)
  local recipe = recipes[item]
  for _, need in ipairs(recipe.needs) do self:use(need[1], need[2]) end
  self.experience = self.experience + recipe.level
  if Dice:roll(20) + self:skill() > recipe.level + 3 then
    self:store(item, recipe.makes)
  else
    self.spoilt = self.spoilt + 1
  end
end

-- Takes items out of stock, after making or buying any that are missing.
function Workshop:use(item, amount)
  while self:count(item) < amount do
    if recipes[item] then
      self:craft(item)
    else
      self.spent = self.spent + prices[item] * 10
      self:store(item, 10)
    end
  end
  self.stock[item] = self.stock[item] - amount
end

-- What the raw materials of one item cost.
local function cost(item)
  local recipe = recipes[item]
  if not recipe then return prices[item] end
  local total = 0.0
  for _, need in ipairs(recipe.needs) do total = total + cost(need[1]) * need[2] end
  return total / recipe.makes
end

local function main()
  Dice:reset(22)
  local shop = setmetatable({ stock = {}, spent = 0, experience = 0, spoilt = 0 }, Workshop)
  local earned = 0
  for _ = 1, 4000 do
    local item, amount = Dice:pick(products), Dice:roll(3)
    shop:use(item, amount)
    earned = earned + math.ceil(cost(item) * 1.75) * amount
  end
  local left = 0
  for _, count in pairs(shop.stock) do left = left + count end
  return earned - shop.spent + shop.spoilt + left
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
