-- combat: two parties fight in rounds, with buffs that wear off.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local function class(parent, fields)
  fields.__index = fields
  return setmetatable(fields, parent)
end

local Fighter = class(nil, { max_hp = 90, attack = 9, armour = 2 })

function Fighter:revive()
  self.hp = self.max_hp
  self.buffs = {}
end

function Fighter:bonus(stat)
  local total = 0
  for _, buff in ipairs(self.buffs) do
    if buff.stat == stat then total = total + buff.amount end
  end
  return total
end

function Fighter:add_buff(stat, amount, rounds)
  table.insert(self.buffs, { stat = stat, amount = amount, rounds = rounds })
end

function Fighter:heal(amount) self.hp = math.min(self.max_hp, self.hp + amount) end

function Fighter:take_hit(damage)
  self.hp = self.hp - math.max(1, damage - self.armour - self:bonus("armour"))
end

function Fighter:act(friends, foes)
  local foe = Dice:pick(foes)
  if Dice:roll(20) > 4 then
    foe:take_hit(self.attack + self:bonus("attack") + Dice:roll(6))
  end
end

function Fighter:end_round()
  self:heal(self:bonus("regen"))
  local kept = {}
  for _, buff in ipairs(self.buffs) do
    buff.rounds = buff.rounds - 1
    if buff.rounds > 0 then kept[#kept + 1] = buff end
  end
  self.buffs = kept
end

local Knight = class(Fighter, { max_hp = 130, armour = 5 })

function Knight:take_hit(damage)
  Fighter.take_hit(self, damage)
  if damage > 13 then self:add_buff("attack", 3, 3) end
end

local Rogue = class(Fighter, { attack = 12 })

function Rogue:act(friends, foes)
  Fighter.act(self, friends, foes)
  if Dice:roll(3) == 1 then Dice:pick(foes):add_buff("regen", -3, 4) end
end

local Cleric = class(Fighter, { attack = 6 })

function Cleric:act(friends, foes)
  local friend = Dice:pick(friends)
  if friend.hp < 40 then
    friend:heal(4 + Dice:roll(8))
    friend:add_buff("armour", 2, 3)
  else
    Fighter.act(self, friends, foes)
  end
end

-- One party's turn. Returns those of it who still stand.
local function turn(party, foes)
  local standing = {}
  for _, fighter in ipairs(party) do
    if fighter.hp > 0 then
      fighter:act(party, foes)
      fighter:end_round()
      standing[#standing + 1] = fighter
    end
  end
  return standing
end

local function main()
  Dice:reset(11)
  local everyone, score = {}, 0
  for i, kind in ipairs({ Knight, Rogue, Cleric, Fighter, Knight, Rogue, Rogue, Cleric }) do
    everyone[i] = setmetatable({}, kind)
  end
  for _ = 1, 250 do
    for _, fighter in ipairs(everyone) do fighter:revive() end
    local red, blue = { table.unpack(everyone, 1, 4) }, { table.unpack(everyone, 5, 8) }
    while #red > 0 and #blue > 0 do
      red = turn(red, blue)
      if #red > 0 then blue = turn(blue, red) end
      score = score + 1
    end
    for _, fighter in ipairs(#red > 0 and red or blue) do score = score + fighter.hp end
  end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
