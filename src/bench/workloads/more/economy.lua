-- economy: prices follow supply in six towns, and caravans trade between them.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local goods = { "grain", "salt", "iron", "cloth", "wine" }
local base = { grain = 2.0, salt = 5.5, iron = 12.0, cloth = 8.25, wine = 15.0 }

local function clamp(x, low, high) return math.max(low, math.min(high, x)) end

local Market = { tax = 0.08 }
Market.__index = Market

function Market:new()
  local wares = {}
  for _, good in ipairs(goods) do
    wares[good] = { stock = 100.0, price = base[good], output = 4.0 + Dice:roll(12) }
  end
  return setmetatable({ wares = wares }, self)
end

function Market:asks(good) return self.wares[good].price * (1.0 + self.tax) end

function Market:bids(good) return self.wares[good].price * (1.0 - self.tax) end

function Market:stock(good) return self.wares[good].stock end

function Market:deliver(good, amount)
  local ware = self.wares[good]
  ware.stock = ware.stock + amount
end

-- A day's making and using. Each price drifts toward what scarcity calls for.
function Market:pass_day()
  for _, good in ipairs(goods) do
    local ware = self.wares[good]
    ware.stock = ware.stock * 0.9 + ware.output * (0.5 + Dice:roll(100) / 100.0)
    local fair = base[good] * clamp(math.sqrt(100.0 / ware.stock), 0.4, 3.0)
    ware.price = ware.price + (fair - ware.price) * 0.25
  end
end

local FreePort = setmetatable({ tax = 0.02 }, Market)
FreePort.__index = FreePort

local Caravan = {}
Caravan.__index = Caravan

function Caravan:best_deal(towns)
  local best = { margin = 0.0 }
  for _, good in ipairs(goods) do
    local cost = self.town:asks(good)
    for _, other in ipairs(towns) do
      local margin = other:bids(good) - cost
      if margin > best.margin then
        best = { margin = margin, good = good, town = other, cost = cost }
      end
    end
  end
  return best
end

function Caravan:trade(towns)
  local deal = self:best_deal(towns)
  local good = deal.good
  if not good then
    self.town = Dice:pick(towns)
    return
  end
  local amount = math.min(20.0, self.purse / deal.cost, self.town:stock(good) / 4.0)
  self.town:deliver(good, -amount)
  self.town = deal.town
  self.town:deliver(good, amount)
  self.purse = self.purse * 0.98 + amount * deal.margin
end

local function main()
  Dice:reset(77)
  local towns, caravans, wealth = {}, {}, 0.0
  for i = 1, 6 do
    towns[i] = (i % 3 == 0 and FreePort or Market):new()
    caravans[i] = setmetatable({ purse = 200.0, town = towns[i] }, Caravan)
  end
  for _ = 1, 900 do
    for _, town in ipairs(towns) do town:pass_day() end
    for _, caravan in ipairs(caravans) do
      caravan:trade(towns)
      wealth = wealth + caravan.purse
    end
  end
  return math.floor(wealth)
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
