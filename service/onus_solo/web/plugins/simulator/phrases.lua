-- Every sentence for the player, in English and Spanish.

local PHRASES = {
  turn = {"AI turn", "Turno de la IA"},
  defend_melee = {"AI defends: melee", "IA defiende: combate"},
  defend_shot = {"AI defends: shot", "IA defiende: disparo"},
  roll = {"Roll a fight", "Resolver un combate"},
  give = {"Give numbers", "Asignar valores"},
  settings = {"Settings", "Ajustes"},
  new_battle = {"New battle", "Nueva batalla"},
  start_again = {
    "Start a new battle? The AI forgets this one, and every card's wounds and status are cleared.",
    "¿Empezar otra batalla? La IA olvida esta, y se borran las heridas y el estado de cada carta.",
  },
  started = {"A new battle begins.", "Empieza una nueva batalla."},
  welcome = {
    "These armies are stand-ins, with made-up numbers. Yours is the red one. Click AI turn.",
    "Estos ejércitos son provisionales, con valores inventados. El tuyo es el rojo. "
      .. "Pulsa Turno de la IA.",
  },

  wound = {"Wounds +1", "Heridas +1"},
  heal = {"Wounds -1", "Heridas -1"},
  wounds = {"Wounds %s", "Heridas %s"},
  steady = {"Steady", "Firme"},
  broken = {"Broken", "Desmoralizada"},
  fleeing = {"Fleeing", "Huyendo"},
  gone = {"Out of the battle", "Fuera de la batalla"},
  no_officer = {"No officer", "Sin oficial"},
  general = {"General", "General"},

  heading = {"AI turn %s", "Turno %s de la IA"},
  unfinished = {
    "The AI was in the middle of its turn. Click AI turn to finish it.",
    "La IA estaba a mitad de turno. Pulsa Turno de la IA para terminarlo.",
  },
  no_cards = {
    "No card on the battlefield is tagged %s. Check the tags, and the table's size in the script.",
    "Ninguna carta del campo lleva la etiqueta %s. Revisa las etiquetas y las medidas del script.",
  },
  no_numbers = {
    "%s has no numbers. Select it, and click Give numbers.",
    "%s no tiene valores. Selecciónala y pulsa Asignar valores.",
  },
  unread = {
    "Not read, or only in part. Write each field once, on a line of its own, like life: 6\n%s",
    "Sin leer, o solo en parte. Escribe cada campo una vez, en su línea, como life: 6\n%s",
  },
  merged = {
    "Two unit cards have merged into a deck. Pull them apart.",
    "Dos cartas de unidad se han juntado en un mazo. Sepáralas.",
  },
  off_table = {
    "Off the battlefield, so out of the battle: %s",
    "Fuera del campo y, por tanto, de la batalla: %s",
  },
  hidden = {"Hidden cards, left out: %s", "Cartas ocultas, que no cuentan: %s"},

  select_two = {
    "Select two cards first: one of yours, and one of the AI's.",
    "Selecciona antes dos cartas: una tuya y una de la IA.",
  },
  which_fight = {
    "Which fight? The dice follow combat rules that are partly our guesses.",
    "¿Qué combate? Los dados siguen reglas que en parte son suposiciones nuestras.",
  },
  changed = {
    "The table changed while the AI was thinking, so nothing was done. Try again.",
    "La mesa cambió mientras la IA pensaba, así que no se ha hecho nada. Vuelve a intentarlo.",
  },
  charges = {"%s has just charged %s", "%s acaba de cargar contra %s"},
  strikes = {"%s attacks %s in melee", "%s ataca cuerpo a cuerpo a %s"},
  shoots = {"%s shoots at %s", "%s dispara a %s"},

  select_some = {
    "Select the cards to give numbers to first.",
    "Selecciona antes las cartas a las que quieres asignar valores.",
  },
  whose = {"Whose unit is it?", "¿De quién es la unidad?"},
  ai_roster = {"The AI's, from a roster", "De la IA, desde una lista"},
  ai_form = {"The AI's, from a form", "De la IA, con un formulario"},
  player_roster = {"Mine, from a roster", "Mía, desde una lista"},
  player_form = {"Mine, from a form", "Mía, con un formulario"},
  stand_in = {"Stand-in numbers, not the publisher's", "Valores provisionales, no de la editorial"},
  given = {"Numbers given to %s.", "Valores asignados a %s."},
  form = {"Type each value after its colon.", "Escribe cada valor tras los dos puntos."},
  check_line = {"Check this line: %s", "Revisa esta línea: %s"},
  form_kind = {"Kind (infantry, cavalry, elephant)", "Tipo (infantería, caballería, elefante)"},
  form_melee = {"Melee (to hit, to wound)", "Cuerpo a cuerpo (impactar, herir)"},
  form_ranged = {
    "Ranged, if any (to hit, to wound, short, long)",
    "A distancia, si tiene (impactar, herir, corto, largo)",
  },
  form_javelin = {"Javelin (yes, no)", "Jabalina (sí, no)"},
  form_defense = {"Defense", "Defensa"},
  form_armor = {"Armor", "Armadura"},
  form_life = {"Life", "Vida"},
  form_move = {"Move", "Movimiento"},
  form_morale = {"Morale, if known", "Moral, si la sabes"},
  form_points = {"Points, if known", "Puntos, si los sabes"},
  form_skirmisher = {"Skirmisher (yes, no)", "Hostigador (sí, no)"},
  infantry = {"infantry", "infantería"},
  cavalry = {"cavalry", "caballería"},
  elephant = {"elephant", "elefante"},
  yes = {"yes", "sí"},

  hosts_only = {
    "Only the host or a promoted player can change the settings.",
    "Solo el anfitrión o un jugador ascendido puede cambiar los ajustes.",
  },
  url = {"Address: %s", "Dirección: %s"},
  key = {"API key: %s", "Clave: %s"},
  lang = {"Language: %s", "Idioma: %s"},
  level = {"Level: %s", "Nivel: %s"},
  key_set = {"set", "puesta"},
  key_none = {"none", "ninguna"},
  en = {"English", "English"},
  es = {"Español", "Español"},
  easy = {"Easy", "Fácil"},
  booklet = {"Booklet", "Reglamento"},
  hard = {"Hard", "Difícil"},
  master = {"Master", "Maestro"},
  bad_url = {
    "The address is unchanged. Write it like http://127.0.0.1:8000",
    "La dirección no cambia. Escríbela como http://127.0.0.1:8000",
  },
  bad_key = {
    "The key is unchanged. A key has no spaces or accents.",
    "La clave no cambia. Una clave no lleva espacios ni tildes.",
  },

  unreachable = {
    "Can't reach the AI at %s. Is onus-solo running?",
    "No se puede conectar con la IA en %s. ¿Está onus-solo en marcha?",
  },
  no_key = {
    "The service wants an API key. Click Settings, and give a valid one.",
    "El servicio pide una clave. Pulsa Ajustes y pon una válida.",
  },
  not_onus = {
    "What answered at %s is not onus-solo.",
    "Lo que ha respondido en %s no es onus-solo.",
  },
  refused = {"The AI can't play, and nothing has changed:", "La IA no puede jugar; nada cambia:"},
}
local WHITE, YELLOW, RED = {1, 1, 1}, {1, 0.85, 0.3}, {1, 0.4, 0.4}

local function phrase(name, first, second)
  local wording = PHRASES[name][setting("lang") == "es" and 2 or 1]
  local details, used = {tostring(first), tostring(second)}, 0
  return (wording:gsub("%%s", function()
    used = used + 1
    return details[used]
  end))
end

local function say(text, colour)
  printToAll(unformatted(text), colour or WHITE)
end
