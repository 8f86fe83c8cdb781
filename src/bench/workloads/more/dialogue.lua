-- dialogue: townsfolk answer from templates, and their speech is wrapped for the screen.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local function capitalize(text) return text:sub(1, 1):upper() .. text:sub(2) end

local Npc = {
  name = "a villager",
  replies = {
    greeting = { "well met, <title> <name>. What brings you to <town> this <hour>?",
                 "good <hour>, <name>. We see few of your kind in <town>." },
    rumour = { "they say that a <beast> prowls the road to <town>, and that it took <count> sheep.",
               "keep your voice down, <title>. The <beast> hears all that is said in <town>." },
    work = { "bring me the hide of a <beast>, <name>, and you shall have <count> crowns." },
  },
}
Npc.__index = Npc

-- Puts a fact in place of each <key>.
function Npc:fill(template, facts) return (template:gsub("<(%a+)>", facts)) end

function Npc:phrase(topic, facts)
  return capitalize(self:fill(Dice:pick(self.replies[topic]), facts))
end

function Npc:answer(topic, facts)
  return capitalize(self.name) .. ' says, "' .. self:phrase(topic, facts) .. '"'
end

local Guard = setmetatable({ name = "the gate guard" }, Npc)

function Guard:phrase(topic, facts)
  local text = Npc.phrase(self, topic, facts)
  return topic == "greeting" and text:upper() or text .. " Move along."
end

local Drunk = setmetatable({ name = "old Tam" }, Npc)

function Drunk:phrase(topic, facts)
  return Npc.phrase(self, topic, facts):gsub("s", "sh") .. " Hic!"
end

local folk = { Npc, Guard, Drunk }
local topics = { "greeting", "rumour", "work" }
local names, titles = { "Ann", "Borin", "Cassandra", "Dag" }, { "captain", "stranger", "friend" }
local towns, beasts = { "Frostholm", "Eel Ford", "Karn" }, { "wolf", "snow troll", "wyvern" }
local hours = { "morning", "evening" }

-- Breaks speech at blanks, and indents each line after the first.
local function layout(text, columns)
  local rows, row = {}, ""
  for word in text:gmatch("%S+") do
    if row == "" then
      row = word
    elseif #row + 1 + #word > columns then
      rows[#rows + 1] = row
      row = "  " .. word
    else
      row = row .. " " .. word
    end
  end
  rows[#rows + 1] = row
  return rows
end

local function main()
  Dice:reset(55)
  local score = 0
  for _ = 1, 2500 do
    local facts = { name = Dice:pick(names), title = Dice:pick(titles),
                    town = Dice:pick(towns), beast = Dice:pick(beasts),
                    hour = Dice:pick(hours), count = Dice:roll(40) + 1 }
    local speaker = Dice:pick(folk)
    for _, topic in ipairs(topics) do
      local rows = layout(speaker:answer(topic, facts), 40)
      score = score + #table.concat(rows, "\n") + #rows[#rows]
    end
  end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
