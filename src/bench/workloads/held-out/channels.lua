-- channels: runs chat channels with a word filter, muting, ignore lists and history.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local function position(list, value)
  for i, each in ipairs(list) do
    if each == value then return i end
  end
end

local Chatter = {heard = 0, mentions = 0}
Chatter.__index = Chatter

function Chatter:hear(speaker, line)
  if self.snubbed[speaker] then return end
  if speaker ~= self and line:lower():find(self.name:lower(), 1, true) then
    self.mentions = self.mentions + 1
    line = "* " .. line
  end
  self.heard = self.heard + #line
end

local Channel = {title = "Gossip", rude_words = {poxy = true, knave = true, varlet = true}}
Channel.__index = Channel

function Channel:new()
  return setmetatable({members = {}, backlog = {}, strikes = {}, muted_until = {}}, self)
end

function Channel:toggle(who)
  local i = position(self.members, who)
  if i then table.remove(self.members, i) else table.insert(self.members, who) end
end

function Channel:censor(speaker, text)
  return (text:gsub("%S+", function(word)
    if self.rude_words[word:lower()] then
      self.strikes[speaker] = (self.strikes[speaker] or 0) + 1
      return word:sub(1, 1) .. ("*"):rep(#word - 1)
    end
  end))
end

function Channel:format(speaker, text)
  if text:sub(1, 1) == ":" then return ("[%s] %s %s"):format(self.title, speaker.name, text:sub(2)) end
  return ("[%s] %s: %s"):format(self.title, speaker.name, text)
end

-- Returns what the speaker is told.
function Channel:say(speaker, text, now)
  if not position(self.members, speaker) then
    return ("You are not on %s."):format(self.title)
  elseif (self.muted_until[speaker] or 0) > now then
    return ("You are muted for %d more seconds."):format(self.muted_until[speaker] - now)
  end
  local line = self:format(speaker, self:censor(speaker, text))
  for _, member in ipairs(self.members) do member:hear(speaker, line) end
  table.insert(self.backlog, line)
  if #self.backlog > 20 then table.remove(self.backlog, 1) end
  if (self.strikes[speaker] or 0) >= 5 then
    self.strikes[speaker] = nil
    self.muted_until[speaker] = now + 120
    return "Mind your tongue. You are muted."
  end
  return "Sent."
end

local NoviceChannel = setmetatable({title = "Novice"}, Channel)
NoviceChannel.__index = NoviceChannel

function NoviceChannel:censor(speaker, text)
  return (Channel.censor(self, speaker, text:lower()):gsub("^%l", string.upper))
end

local SECONDS = 12000
local NAMES = "Mira Osric Petra Quill Rowan Sable Tamsin Ulric Vesna Wren Xan Yves Zelda Anselm Brid Corin"
local OPENERS = {"anyone", "HELP", ":wonders", "hello", "so", ":shouts", "Well"}
local VOCABULARY = {"seen", "the", "dragon", "near", "my", "poxy", "sword", "KNAVE", "where", "is", "north", "gate",
  "Mira", "osric", "need", "a", "healer", "for", "tonight", "thanks"}

local function main()
  dice.seed = 6667
  local channels, chatters, total = {Channel:new(), NoviceChannel:new()}, {}, 0
  for name in NAMES:gmatch("%S+") do
    local chatter = setmetatable({name = name, snubbed = {}}, Chatter)
    table.insert(chatters, chatter)
    for _, channel in ipairs(channels) do channel:toggle(chatter) end
  end
  for now = 1, SECONDS do
    local who, where, action, reply = dice:pick(chatters), dice:pick(channels), dice:roll(40), ""
    if action == 1 or (action < 10 and not position(where.members, who)) then
      where:toggle(who)
    elseif action == 10 then
      who.snubbed = {[dice:pick(chatters)] = true, [dice:pick(chatters)] = true}
    elseif action == 11 then
      reply = table.concat(where.backlog, "\n")
    else
      local text = dice:pick(OPENERS)
      for _ = 1, 2 + dice:roll(7) do text = text .. " " .. dice:pick(VOCABULARY) end
      reply = where:say(who, text, now)
    end
    total = (total * 31 + #reply) % 1000000007
  end
  for _, chatter in ipairs(chatters) do total = total + chatter.heard + 100 * chatter.mentions end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
