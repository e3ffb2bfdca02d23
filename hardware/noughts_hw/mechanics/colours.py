"""What things look like. The renderer knows a material by its colour."""

WOOD, OAK = "#dcb37e", "#c48f50"
BLACK, GREEN = "#33343a", "#27503f"  # paint
SMOKED, CLEAR = "#0b0b0e", "#cfe6ee"
STEEL, CHROME, BRASS = "#aab0b8", "#c9ced6", "#c9a23f"
IRON, RED = "#6f7782", "#d8402c"
BUILT = "#e6e1d8"  # what an earlier stage made
BOARD, PLASTIC, PRINT, BLUE = "#2c8a57", "#26262a", "#4b4d55", "#3f74b8"
IVORY, BURNT, RIBBON = "#f2ead2", "#3d2410", "#9aa3b5"
DARK = {"red": "#8c3a34", "green": "#3c7a48", "amber": "#8a6a2a"}  # lamps
LIT = {"red": "#ff3018", "green": "#22ff5c", "amber": "#ffb42a"}

GRAINED = (WOOD, OAK)
SHINY = (CHROME,)
OPACITY = {SMOKED: 0.86, CLEAR: 0.025}
