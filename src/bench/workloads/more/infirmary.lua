-- infirmary: patients are records in a map.
local names = {"Ada", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gus", "Hana", "Ivo", "June", "Kit",
  "Lev", "Mina", "Noor", "Otto", "Pia", "Rafe"}
local Ward = {}

function Ward:admit(name, wounds)
  self.patients[name] = {wounds = wounds, fever = 0, ward = "east", days = 0, bill = 5}
end

function Ward:treat(name, dose)
  local patient = self.patients[name]
  if patient.wounds <= 0 then return patient.bill end
  patient.wounds = patient.wounds - dose
  patient.days = patient.days + 1
  patient.bill = patient.bill + dose * 12
  if patient.fever > 3 and patient.ward == "east" then patient.ward = "west" end
  return 0
end

function Ward:infect(name)
  local patient = self.patients[name]
  if patient.days % 2 == 0 then patient.fever = patient.fever + 1 end
end

local function main()
  Ward.patients = {}
  for _, name in ipairs(names) do Ward:admit(name, 30) end
  local luck, takings = 5, 0
  for _ = 1, 150000 do
    luck = luck * 75 % 65537
    local name = names[luck % 17 + 1]
    Ward:infect(name)
    local paid = Ward:treat(name, luck % 4 + 1)
    if paid > 0 then
      takings = takings + paid + #Ward.patients[name].ward + Ward.patients[name].fever
      Ward:admit(name, 20 + luck % 30)
    end
  end
  return takings
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
