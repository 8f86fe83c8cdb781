-- assizes: tries a town's crimes on the word of witnesses, and hands down sentences.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local Citizen = {purse = 200, release_day = 0}
Citizen.__index = Citizen

function Citizen:priors(offence, since)
  local count = 0
  for _, conviction in ipairs(self.convictions) do
    if conviction.offence == offence and conviction.day >= since then count = count + 1 end
  end
  return count
end

function Citizen:convict(offence, day)
  table.insert(self.convictions, {offence = offence, day = day})
  if #self.convictions > 12 then table.remove(self.convictions, 1) end
end

local Charge = {offence = "brawling", gravity = 1}
Charge.__index = Charge

function Charge:proof()
  local weight = 0.0
  for _, statement in ipairs(self.testimony) do
    local worth = statement.witness.honesty * statement.view
    weight = weight + (statement.accuses and worth or -worth / 2)
  end
  return weight
end

function Charge:sentence(day)
  local accused = self.accused
  local fine = 10 * self.gravity * (1 + accused:priors(self.offence, day - 60))
  accused:convict(self.offence, day)
  if accused.purse < fine then
    accused.release_day = day + fine // 10
    return ("is gaoled for %d days, having no means to pay"):format(fine // 10)
  end
  accused.purse = accused.purse - fine
  return ("is fined %d shillings"):format(fine)
end

local Smuggling = setmetatable({offence = "smuggling", gravity = 3}, Charge)
Smuggling.__index = Smuggling

function Smuggling:sentence(day)
  local forfeit = self.accused.purse // 4
  self.accused.purse = self.accused.purse - forfeit
  return ("forfeits goods worth %d and %s"):format(forfeit, Charge.sentence(self, day))
end

local Arson = setmetatable({offence = "arson", gravity = 6}, Charge)
Arson.__index = Arson

local DAYS = 1800
local GIVEN_NAMES = {"Agnes", "Bertram", "Cecily", "Drogo", "Edith", "Fulk", "Gisela", "Hugh"}
local court = {}

function court:arrest(day)
  local charge = setmetatable({testimony = {}}, dice:pick({Charge, Charge, Charge, Smuggling, Smuggling, Arson}))
  charge.accused = dice:pick(self.citizens)
  for _ = 1, dice:roll(6) do
    local witness = dice:pick(self.citizens)
    if witness ~= charge.accused and witness.release_day <= day then
      table.insert(charge.testimony, {witness = witness, view = dice:roll(10) / 10, accuses = dice:roll(4) > 1})
    end
  end
  return charge
end

local function gravest_first(a, b)
  if a.gravity ~= b.gravity then return a.gravity > b.gravity end
  return a.number < b.number
end

local function main()
  dice.seed = 1215
  court.citizens = {}
  for i = 1, 56 do
    local name = dice:pick(GIVEN_NAMES) .. " " .. dice:pick({"Cooper", "Dyer", "Fletcher", "Mason", "Webb"})
    court.citizens[i] = setmetatable({name = name, honesty = 0.3 + dice:roll(70) / 100, convictions = {}}, Citizen)
  end
  local total = 0
  for day = 1, DAYS do
    local docket = {}
    for i = 1, 6 + dice:roll(8) do
      docket[i] = court:arrest(day)
      docket[i].number = i
    end
    table.sort(docket, gravest_first)
    for _, charge in ipairs(docket) do
      local verdict = charge:proof() > 0.3 + charge.gravity * 0.1 and charge:sentence(day) or "walks free"
      local report = ("%s, tried for %s, %s."):format(charge.accused.name, charge.offence, verdict)
      total = (total * 31 + #report) % 1000000007
    end
    for _, citizen in ipairs(court.citizens) do
      if citizen.release_day <= day then citizen.purse = citizen.purse + 3 end
    end
  end
  for _, citizen in ipairs(court.citizens) do total = total + citizen.purse end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
