-- blackjack: three gamblers, each with her own habits, play against a dealer.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

local suits = { "clubs", "diamonds", "hearts", "spades" }

local Shoe = {}

function Shoe:refill()
  local cards = {}
  for _ = 1, 2 do
    for _, suit in ipairs(suits) do
      for rank = 1, 13 do cards[#cards + 1] = { rank = rank, suit = suit } end
    end
  end
  for i = 2, #cards do
    local j = Dice:roll(i)
    cards[i], cards[j] = cards[j], cards[i]
  end
  self.cards = cards
end

function Shoe:is_low() return #self.cards < 40 end

function Shoe:draw() return table.remove(self.cards) end

local Gambler = {}
Gambler.__index = Gambler

function Gambler:new() return setmetatable({ chips = 100000 }, self) end

function Gambler:deal() self.hand = { Shoe:draw(), Shoe:draw() } end

-- One ace counts as eleven if that does not bust the hand.
function Gambler:total()
  local points, ace = 0, false
  for _, card in ipairs(self.hand) do
    points = points + math.min(card.rank, 10)
    ace = ace or card.rank == 1
  end
  return ace and points <= 11 and points + 10 or points
end

function Gambler:wants_card(shown) return self:total() < 17 end

function Gambler:play(shown)
  while self:wants_card(shown) do table.insert(self.hand, Shoe:draw()) end
end

function Gambler:settle(house)
  local points, hand = self:total(), self.hand
  if points > 21 or (house <= 21 and points < house) then
    self.chips = self.chips - 10
  elseif points ~= house then
    self.chips = self.chips + (points == 21 and #hand == 2 and 15 or 10)
    if hand[1].suit == hand[2].suit then self.chips = self.chips + 2 end
  end
end

local Timid = setmetatable({}, Gambler)
Timid.__index = Timid

function Timid:wants_card(shown) return self:total() < 12 end

local Shrewd = setmetatable({}, Gambler)
Shrewd.__index = Shrewd

function Shrewd:wants_card(shown)
  if shown.rank >= 2 and shown.rank <= 6 then return self:total() < 13 end
  return Gambler.wants_card(self, shown)
end

local function main()
  Dice:reset(121)
  Shoe:refill()
  local dealer, seats = Gambler:new(), { Gambler:new(), Timid:new(), Shrewd:new() }
  for _ = 1, 4000 do
    if Shoe:is_low() then Shoe:refill() end
    dealer:deal()
    for _, gambler in ipairs(seats) do
      gambler:deal()
      gambler:play(dealer.hand[1])
    end
    dealer:play(dealer.hand[1])
    local house = dealer:total()
    for _, gambler in ipairs(seats) do gambler:settle(house) end
  end
  return seats[1].chips + 2 * seats[2].chips + 3 * seats[3].chips
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
