-- muster: forms adventuring parties from a queue, by role, level and time waited.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local JOBS = {"tank", "healer", "striker"}

local Party = {places = {tank = 1, healer = 1, striker = 2}, kind = "party", spread = 4}
Party.__index = Party

function Party:new()
  local vacancies = {}
  for job, count in pairs(self.places) do vacancies[job] = count end
  return setmetatable({vacancies = vacancies, members = {}}, self)
end

function Party:mean_level()
  local levels = 0.0
  for _, member in ipairs(self.members) do levels = levels + member.level end
  return levels / #self.members
end

-- A party grows less choosy about a candidate the longer she has waited.
function Party:suits(ticket, now)
  return math.abs(ticket.level - self:mean_level()) <= self.spread + (now - ticket.since) * 0.25
end

function Party:enlist(ticket)
  for _, job in ipairs(ticket.jobs) do
    if self.vacancies[job] > 0 then
      self.vacancies[job] = self.vacancies[job] - 1
      table.insert(self.members, {name = ticket.name, level = ticket.level, job = job})
      return true
    end
  end
  return false
end

function Party:announcement()
  local entries = {}
  for i, member in ipairs(self.members) do
    entries[i] = ("%s (%s, %d)"):format(member.name, member.job, member.level)
  end
  table.sort(entries)
  return ("A %s of level %d sets out: %s."):format(self.kind, math.floor(self:mean_level()),
    table.concat(entries, ", "))
end

local Warband = setmetatable({places = {tank = 2, healer = 2, striker = 4}, kind = "warband", spread = 8}, Party)
Warband.__index = Warband

function Warband:suits(ticket, now)
  return ticket.level >= 20 and Party.suits(self, ticket, now)
end

local MINUTES = 1300
local HEADS, TAILS = {"Ar", "Bel", "Cor", "Dun", "El", "Fen", "Gar", "Hal"}, {"wyn", "dric", "a", "mund", "is"}
local CALLINGS = {
  {name = "knight", jobs = {"tank", "striker"}}, {name = "priest", jobs = {"healer"}},
  {name = "druid", jobs = {"healer", "tank"}}, {name = "rogue", jobs = {"striker"}},
  {name = "mage", jobs = {"striker"}}, {name = "ranger", jobs = {"striker"}},
}
local hall = {}

function hall:note(line)
  self.total = (self.total * 31 + #line) % 1000000007
end

function hall:sign_up(now)
  self.serial = self.serial + 1
  local name, calling = dice:pick(HEADS) .. dice:pick(TAILS), dice:pick(CALLINGS)
  table.insert(self.queue, {id = self.serial, name = name, jobs = calling.jobs, level = dice:roll(50), since = now})
  self:note(("%s the %s is number %d in the queue."):format(name, calling.name, #self.queue))
end

function hall:gather(leader, now)
  local party, rest = (leader.level >= 40 and Warband or Party):new(), {}
  party:enlist(leader)
  for _, ticket in ipairs(self.queue) do
    if ticket.id ~= leader.id and not (party:suits(ticket, now) and party:enlist(ticket)) then
      rest[#rest + 1] = ticket
    end
  end
  local unfilled = 0
  for _, count in pairs(party.vacancies) do unfilled = unfilled + count end
  if unfilled == 0 then
    self.queue = rest
    self:note(party:announcement())
  else
    local wanted = {}
    for _, job in ipairs(JOBS) do
      local count = party.vacancies[job]
      if count > 0 then wanted[#wanted + 1] = ("%d %s%s"):format(count, job, count > 1 and "s" or "") end
    end
    self:note(("%s still seeks %s."):format(leader.name, table.concat(wanted, " and ")))
  end
end

local function main()
  dice.seed = 2004
  hall.queue, hall.serial, hall.total = {}, 0, 0
  for now = 1, MINUTES do
    for _ = 1, dice:roll(6) do hall:sign_up(now) end
    while now - hall.queue[1].since > 30 do
      hall:note(table.remove(hall.queue, 1).name .. " tires of waiting.")
    end
    for attempt = 1, 3 do
      if #hall.queue > 0 then hall:gather(attempt == 1 and hall.queue[1] or dice:pick(hall.queue), now) end
    end
  end
  return hall.total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
