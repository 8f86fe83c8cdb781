-- leaderboard: duels move players up and down a ladder, whose top ten are posted.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local guilds = { "Ravens", "Wolves", "Embers", "Tide", "Thorns" }
local stems = { "Ar", "Bel", "Cor", "Dun", "El", "Fen" }

local Ladder = {}
Ladder.__index = Ladder

function Ladder:enrol(name, guild)
  local record = { name = name, guild = guild, rating = 1500, wins = 0, losses = 0,
                   place = #self.ranking + 1 }
  self.ranking[record.place] = record
  self.records[name] = record
end

function Ladder:seat(record, place)
  self.ranking[place] = record
  record.place = place
end

-- Changes a rating, and moves its player past those now out of order.
function Ladder:adjust(record, change)
  record.rating = record.rating + change
  local ranking, rating, place = self.ranking, record.rating, record.place
  while place > 1 and ranking[place - 1].rating < rating do
    self:seat(ranking[place - 1], place)
    place = place - 1
  end
  while place < #ranking and ranking[place + 1].rating > rating do
    self:seat(ranking[place + 1], place)
    place = place + 1
  end
  self:seat(record, place)
end

-- An upset is worth more than an expected win.
function Ladder:report(winner_name, loser_name)
  local winner, loser = self.records[winner_name], self.records[loser_name]
  local gap = loser.rating - winner.rating
  local stake = math.max(1, math.min(31, math.floor(16.0 + gap / 25.0)))
  winner.wins = winner.wins + 1
  loser.losses = loser.losses + 1
  self:adjust(winner, stake)
  self:adjust(loser, -stake)
end

function Ladder:poster()
  local rows, totals, sorted = {}, {}, {}
  for place = 1, 10 do
    local record = self.ranking[place]
    rows[place] = string.format("%2d. %-10s %d (%d-%d)",
      place, record.name, record.rating, record.wins, record.losses)
  end
  for _, record in pairs(self.records) do
    totals[record.guild] = (totals[record.guild] or 0) + record.wins
  end
  for _, wins in pairs(totals) do sorted[#sorted + 1] = wins end
  table.sort(sorted, function(a, b) return a > b end)
  for _, wins in ipairs(sorted) do rows[#rows + 1] = string.rep("*", wins // 100) .. " " .. wins end
  return table.concat(rows, "\n")
end

local function main()
  Dice:reset(132)
  local ladder = setmetatable({ records = {}, ranking = {} }, Ladder)
  local roster, score = {}, 0
  for i = 1, 120 do
    roster[i] = Dice:pick(stems) .. i
    ladder:enrol(roster[i], Dice:pick(guilds))
  end
  for duel = 1, 8000 do
    local a = Dice:roll(120)
    local b = (a + Dice:roll(119) - 1) % 120 + 1
    if Dice:roll(a + b) <= a then
      ladder:report(roster[a], roster[b])
    else
      ladder:report(roster[b], roster[a])
    end
    if duel % 40 == 0 then score = score + #ladder:poster() + ladder.ranking[1].rating end
  end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
