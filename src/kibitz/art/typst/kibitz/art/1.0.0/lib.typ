// Each drawing function takes data (see data.py) and a size, and returns a box of that size.
// Call them under `show: lettering`.
#import "lettering.typ": at, centred, dark, direction, fit, icon, lettering, low-ink, pictographs
#import "patterns.typ": pattern
#import "cards.typ": back, front, pips, trim
#import "sides.typ": printed, side, with-icons
#import "tokens.typ": token
#import "maps.typ": board
#import "spinners.typ": spinner
#import "tiles.typ": loose-tile

// One picture on a page of its own size. `own` holds what the game's card.typ defines.
#let screen(data, own) = {
  set page(width: auto, height: auto, margin: 0pt, fill: none)
  show: lettering
  show: with-icons
  let is-square = data.at("is_square", default: data.at("sheet", default: (:)).at("layout", default: "") == "tile")
  let (width, height) = (63mm, if is-square { 63mm } else { 88mm })
  if data.kind == "token" {
    token(data, 64pt)
  } else if data.kind == "map" {
    board(data, 48pt)
  } else if data.kind == "tile" {
    loose-tile(data, 45mm)
  } else if data.kind == "spinner" {
    spinner(data, 85mm)
  } else {
    trim(side(data, width, height, own), width, height)
  }
}
