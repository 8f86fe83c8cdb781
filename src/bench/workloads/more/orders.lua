-- orders: parses typed orders to a servant, and matches their nouns to things.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

function Dice:pick(choices) return choices[self:roll(#choices)] end

local actions = { "look", "take", "drop", "put", "give", "unlock" }
local aliases = { get = "take", x = "look", examine = "look", hand = "give" }
local articles = { the = true, a = true, an = true, my = true }
local prepositions = { ["in"] = true, on = true, to = true, with = true }
local things = {
  { name = "brass lantern", words = { "brass", "lantern", "lamp" } },
  { name = "iron key", words = { "iron", "key" } },
  { name = "brass key", words = { "brass", "key" } },
  { name = "oak chest", words = { "oak", "chest", "box" } },
  { name = "red apple", words = { "red", "apple", "fruit" } },
  { name = "old sailor", words = { "old", "sailor", "man" } },
}

local function starts_with(text, part) return text:sub(1, #part) == part end

-- The action that a word names or abbreviates, or nil.
local function find_action(word)
  if aliases[word] then return aliases[word] end
  for _, action in ipairs(actions) do
    if starts_with(action, word) then return action end
  end
end

local function answers_to(thing, typed)
  for _, word in ipairs(thing.words) do
    if starts_with(word, typed) then return true end
  end
  return false
end

-- The names of the things that fit every word.
local function find_things(words)
  local found = {}
  for _, thing in ipairs(things) do
    local fits = true
    for _, word in ipairs(words) do
      if not answers_to(thing, word) then
        fits = false
        break
      end
    end
    if fits then found[#found + 1] = thing.name end
  end
  return found
end

local function parse(line)
  local words = line:lower():gmatch("%S+")
  local order = { action = find_action(words()), nouns = { {} } }
  for word in words do
    if not order.link and prepositions[word] then
      order.link = word
      table.insert(order.nouns, {})
    elseif not articles[word] then
      table.insert(order.nouns[#order.nouns], word)
    end
  end
  return order
end

local function obey(line)
  local order, named = parse(line), {}
  if not order.action then return "I beg your pardon?" end
  for _, noun in ipairs(order.nouns) do
    local found = find_things(noun)
    if #found == 0 then
      return "I see no " .. table.concat(noun, " ") .. " here."
    elseif #found > 1 then
      return "Do you mean the " .. table.concat(found, " or the ") .. "?"
    end
    named[#named + 1] = "the " .. found[1]
  end
  return "I shall " .. order.action .. " " .. table.concat(named, " " .. (order.link or "") .. " ") .. "."
end

local openings = { "take", "GET", "x", "l", "dr", "put", "Hand", "unl", "dance" }
local nouns = { "the lamp", "brass key", "key", "an apple", "the Old Man", "oak ch", "my sword", "br lan" }
local links = { "in", "on", "to", "with" }

local function main()
  Dice:reset(66)
  local score = 0
  for _ = 1, 8000 do
    local line = Dice:pick(openings) .. " " .. Dice:pick(nouns)
    if Dice:roll(2) == 1 then
      line = line .. " " .. Dice:pick(links) .. " " .. Dice:pick(nouns)
    end
    score = score + #obey(line)
  end
  return score
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
