-- banquet: seats quarrelsome guests at a feast, swapping places until they are content.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local function contains(list, value)
  for _, each in ipairs(list) do
    if each == value then return true end
  end
  return false
end

local Guest = {rank = 1}
Guest.__index = Guest

function Guest:styled()
  return self.name .. " of " .. self.home
end

function Guest:opinion_of(other)
  if contains(self.grudges, other) then return -10.0 end
  local liking = other.home == self.home and 1.5 or 0.0
  for _, topic in ipairs(self.interests) do
    if contains(other.interests, topic) then liking = liking + 2.0 end
  end
  return liking
end

local Noble = setmetatable({rank = 4}, Guest)
Noble.__index = Noble

function Noble:opinion_of(other)
  return Guest.opinion_of(self, other) - 0.75 * (self.rank - other.rank)
end

local Scholar = setmetatable({rank = 2}, Guest)
Scholar.__index = Scholar

function Scholar:opinion_of(other)
  return Guest.opinion_of(self, other) * (contains(other.interests, "history") and 1.5 or 0.5)
end

local FEASTS = 18
local NAMES = {"Alys", "Baldwin", "Clarice", "Denzil", "Emmot", "Giles", "Hawise", "Ivo", "Joan"}
local HOMES = {"Ashby", "Brackwater", "Coldharbour", "Dunmere", "Elmet"}
local TOPICS = {"hawking", "history", "wine", "gossip", "music", "horses", "war", "gardens"}
local steward = {}

function steward:invite_guests(count)
  local guests = {}
  for i = 1, count do
    local guest = setmetatable({interests = {}}, dice:pick({Guest, Guest, Noble, Scholar}))
    guest.name = dice:pick(NAMES)
    guest.home = dice:pick(HOMES)
    for _ = 1, 3 do
      local topic = dice:pick(TOPICS)
      if not contains(guest.interests, topic) then table.insert(guest.interests, topic) end
    end
    guests[i] = guest
  end
  for _, guest in ipairs(guests) do
    guest.grudges = {dice:pick(guests), dice:pick(guests)}
  end
  return guests
end

-- The tables are round, so the last seat is beside the first.
function steward:cheer(seats)
  local total, left = 0.0, seats[#seats]
  for _, guest in ipairs(seats) do
    total = total + (guest:opinion_of(left) + left:opinion_of(guest))
    left = guest
  end
  return total
end

function steward:swap(a, i, b, j)
  local tables = self.tables
  tables[a][i], tables[b][j] = tables[b][j], tables[a][i]
end

function steward:try_swap()
  local a, i, b, j = dice:roll(6), dice:roll(6), dice:roll(6), dice:roll(6)
  local before = self:cheer(self.tables[a]) + self:cheer(self.tables[b])
  self:swap(a, i, b, j)
  if self:cheer(self.tables[a]) + self:cheer(self.tables[b]) < before then self:swap(a, i, b, j) end
end

local function main()
  dice.seed = 1066
  local total = 0
  for _ = 1, FEASTS do
    local guests = steward:invite_guests(36)
    steward.tables = {}
    for t = 1, 6 do steward.tables[t] = {table.unpack(guests, t * 6 - 5, t * 6)} end
    for _ = 1, 120 do steward:try_swap() end
    for t, seats in ipairs(steward.tables) do
      local cards = {}
      for i, guest in ipairs(seats) do cards[i] = guest:styled() end
      local notice = ("At table %d: %s and %s."):format(t, table.concat(cards, ", ", 1, #cards - 1), cards[#cards])
      total = (total * 31 + #notice + math.floor(math.abs(steward:cheer(seats)) * 4)) % 1000000007
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
