// The layouts that a design can choose. Each has a place for every part of a sheet's face.
#import "lettering.typ": *
#import "patterns.typ": deep, pattern
#import "sheet.typ": contents, foot, foot-height, plain, said, strong, tint-of, titled

#let serif = "Libertinus Serif"
#let ink-of(face) = deep(rgb(face.colour), rgb(face.ink))
// On a screen a card is small, so its small print is larger.
#let zoomed(u) = if medium == "screen" { 1.15 * u } else { u }
#let nothing = (cells: (), size: 0, letters: 0)

// The picture fills the box. A card with none has its icon on its pattern.
#let art(face, width, height, u, radius: 0pt, middle: 0.5) = {
  let colour = rgb(face.colour)
  let ground = if low-ink { colour } else { gradient.radial(colour.lighten(72%), colour.lighten(25%), radius: 75%) }
  block(width: width, height: height, radius: radius, clip: true, fill: ground, {
    if face.image != none { image(face.image, width: width, height: height, fit: "cover") } else {
      at(0pt, 0pt, pattern(if face.pattern == "" { "diamonds" } else { face.pattern }, width, height, 7 * u, white.transparentize(84%)))
      let sign = if face.icon != "" { face.icon } else { upper(face.title.clusters().at(0, default: "★")) }
      let size = calc.min(height * calc.min(middle, 1 - middle) * 1.45, width * if face.icon == "" { 0.34 } else { 0.6 })
      centred(width / 2, height * middle, icon(sign, size, width: width * 0.8, fill: ink-of(face)))
    }
  })
}

// A number in a disc, with its label under it.
#let medal(face, (label, value), size, u, fill: auto) = box(width: size, height: size, if value != "" {
  let paint = if fill == auto { ink-of(face) } else { fill }
  let (ground, ink) = if low-ink { (paper, paint) } else { (paint, paper) }
  centred(size / 2, size / 2, circle(radius: size / 2, fill: ground, stroke: 0.55 * u + ink))
  if label == "" {
    centred(size / 2, size / 2, icon(value, size * 0.56, width: size * 0.74, fill: ink))
  } else {
    centred(size / 2, size * 0.38, icon(value, size * 0.44, width: size * 0.66, fill: ink))
    at(size * 0.09, size * 0.62, fit(label, size * 0.82, size * 0.26, calc.max(legible, size * 0.2), fill: ink, vital: false, ..plain))
  }
})

#let fits-a-medal((label, value)) = label.clusters().len() <= 8 and value.clusters().len() <= 4

// The corner's number, or none if it needs more room than a medal has. Then it joins the others.
#let corner-of(face) = if face.sheet.corner != none and fits-a-medal(face.sheet.corner) { face.sheet.corner }

// What a layout has not placed itself: values, facts and text.
#let the-rest(face, width, height, u, numbers: auto) = {
  let (sheet, numbers) = (face.sheet, if numbers == auto { face.sheet.numbers } else { numbers })
  if sheet.corner != none and corner-of(face) == none {
    let letters = calc.max(numbers.letters, ..sheet.corner.map(part => part.clusters().len()))
    numbers = (cells: (sheet.corner, ..numbers.cells), size: numbers.size + 1, letters: letters)
  }
  if numbers.size + sheet.facts.size + sheet.load == 0 { return }
  // The boxes are the deck's, but a short text need not be as small as the longest.
  let own = (..sheet.prose.flatten(), ..sheet.flavour).map(words => words.clusters().len() + 12).sum(default: 0)
  let load = if sheet.load == 0 { 0 } else { calc.clamp(own, 30, sheet.load) }
  block(width: width, height: height, contents(face + (sheet: sheet + (pictured: false, bare: true, load: load)), numbers, width, height, zoomed(u)))
}

// How much of the card's height the rest wants, from 0 to 1. It is the same across a deck.
#let fullness(face, numbers) = {
  let sheet = face.sheet
  let rows = calc.ceil(numbers.size / 4) * 0.15 + sheet.facts.size * 0.055
  calc.min(1, rows + if sheet.load == 0 { 0 } else { 0.14 + sheet.load / 900 } + if sheet.corner != none and corner-of(face) == none { 0.15 } else { 0 })
}

#let kind-of(face) = if face.sheet.subtitle == none { "" } else {
  let (label, kind) = face.sheet.subtitle
  if label == "" or kind == "" { kind } else { label + ": " + kind }
}

#let notes-height(face, u) = if face.sheet.notes == none { 0pt } else { calc.max(3.4 * u, 1.35 * legible) }
#let notes(face, width, u, fill) = if face.sheet.notes != none {
  fit(face.sheet.notes.map(said).join(" · ", default: ""), width, notes-height(face, u), legible * 1.04, fill: fill, ..plain)
}

// Where the picture has the icon's place, the icon is a badge.
#let badge(face, size) = box(width: size, height: size, if face.image != none and face.icon != "" {
  centred(size / 2, size / 2, circle(radius: size / 2, fill: paper))
  centred(size / 2, size / 2, icon(face.icon, size * 0.7, fill: ink-of(face)))
})

#let frame(face, width, height, u) = {
  let colour = rgb(face.colour)
  let fill = if low-ink { paper } else { gradient.linear(colour.darken(18%), colour.darken(48%), angle: 70deg) }
  at(1.4 * u, 1.4 * u, rect(width: width - 2.8 * u, height: height - 2.8 * u, radius: 3.4 * u, fill: fill, stroke: if low-ink { 0.5 * u + ink-of(face) }))
}
#let on-frame(face) = if low-ink { ink-of(face) } else { white }

// A name bar, a picture, a type line and a text box, with up to four numbers along the foot.
#let creature(face, width, height, u) = {
  let (sheet, pad, colour) = (face.sheet, 3.6 * u, ink-of(face))
  let (w, bar) = (width - 2 * pad, 9.5 * u)
  let plate(h, body) = block(width: w, height: h, radius: 1.6 * u, fill: tint-of(face).lighten(45%), stroke: 0.35 * u + colour.darken(30%), body)
  let are-medals = sheet.numbers.size in range(1, 5) and sheet.numbers.letters <= 8
  let (numbers, low) = if are-medals { (nothing, 9 * u) } else { (sheet.numbers, 0pt) }
  let line = if sheet.subtitle == none { 0pt } else { calc.max(6 * u, 1.7 * legible) }
  let room = height - 2 * pad - bar - line - notes-height(face, u) - 2 * u
  let is-bare = fullness(face, numbers) == 0 and not are-medals
  let pictured = if is-bare { room + 0.6 * u } else { (room - low) * calc.clamp(0.9 - fullness(face, numbers) * 1.15, 0.16, 0.85) }
  frame(face, width, height, u)
  at(pad, pad + bar + 0.7 * u, art(face, w, pictured, u, radius: 1.2 * u))
  let indent = if corner-of(face) == none { 2 * u } else { 13 * u }
  at(pad, pad, plate(bar, at(indent, 0pt, fit(face.title, w - indent - 2 * u, bar, 6.4 * u, to: start + horizon, ..titled(face, usual: serif)))))
  if corner-of(face) != none { at(pad - 1.2 * u, pad - 1.2 * u, medal(face, corner-of(face), 13 * u, u)) }
  at(pad + w - 10 * u, pad + bar + 1.7 * u, badge(face, 9 * u))
  let y = pad + bar + pictured + 1.4 * u
  if line > 0pt {
    at(pad, y, plate(line - 0.7 * u, at(2 * u, 0pt, fit(kind-of(face), w - 4 * u, line - 0.7 * u, 3.9 * zoomed(u), to: start + horizon, fill: colour, ..strong))))
  }
  let high = room - pictured + 0.6 * u
  if not is-bare {
    at(pad, y + line, plate(high, at(1.6 * u, 1.4 * u, the-rest(face, w - 3.2 * u, high - 2 * u - low, u, numbers: numbers))))
  }
  at(pad + 12 * u * int(are-medals), height - pad - notes-height(face, u) + 0.8 * u, notes(face, w - 24 * u * int(are-medals), u, on-frame(face)))
  let size = 13 * u
  for (n, cell) in if are-medals { sheet.numbers.cells.enumerate() } else { () } {
    let x = if sheet.numbers.size == 1 { 1 } else { n / (sheet.numbers.size - 1) }
    let lift = if x in (0, 1) { 0pt } else { notes-height(face, u) }
    at(2.4 * u + x * (width - 4.8 * u - size), height - 2.4 * u - size - lift, medal(face, cell, size, u))
  }
}

// All that matters in play is in the top band, so that cards can lie overlapped.
#let tableau(face, width, height, u) = {
  let (sheet, colour, ink, rim) = (face.sheet, rgb(face.colour), rgb(face.ink), 1.6 * u)
  let w = width - 2 * rim
  let are-medals = sheet.numbers.size in range(1, 4) and sheet.numbers.letters <= 8
  let numbers = if are-medals { nothing } else { sheet.numbers }
  let (bar, low) = (15 * u, foot-height(sheet, zoomed(u)))
  let room = height - 2 * rim - bar - low
  let high = if fullness(face, numbers) == 0 { 0pt } else { room * calc.clamp(fullness(face, numbers) * 1.25, 0.3, 0.86) }
  at(rim, rim, block(width: w, height: height - 2 * rim, radius: 3.2 * u, clip: true, fill: tint-of(face).lighten(50%), stroke: 0.5 * u + ink-of(face), {
    at(0pt, bar + high, art(face, w, room - high, u))
    at(0pt, 0pt, rect(width: w, height: bar, fill: colour))
    at(0pt, bar + room, rect(width: w, height: low, fill: colour))
    at(2 * u, bar + room, foot(face, w - 4 * u, low, zoomed(u)))
    let indent = if corner-of(face) == none { 2 * u } else { 15.5 * u }
    at(indent, u, fit(face.title, w - indent - 2 * u, bar - 2 * u, 7.2 * u, fill: ink, ..titled(face)))
    if corner-of(face) != none { at(1.2 * u, 1.2 * u, medal(face, corner-of(face), bar - 2.4 * u, u, fill: ink-of(face).darken(35%))) }
    if high > 0pt { at(2 * u, bar + 1.6 * u, the-rest(face, w - 4 * u, high - 2.6 * u, u, numbers: numbers)) }
    let size = calc.min(12.5 * u, room - high - u)
    for (n, cell) in if are-medals { sheet.numbers.cells.enumerate() } else { () } {
      at(w - (sheet.numbers.size - n) * (size + u), bar + room - size - u, medal(face, cell, size, u))
    }
    at(u, bar + high + u, badge(face, size * 0.7))
  }))
}

// Words first, on the card's own colour. A picture is small.
#let text-only(face, width, height, u) = {
  let (sheet, colour, pad) = (face.sheet, ink-of(face), 6.5 * u)
  let w = width - 2 * pad
  frame(face, width, height, u)
  at(3.4 * u, 3.4 * u, rect(width: width - 6.8 * u, height: height - 6.8 * u, radius: 1.8 * u, fill: paper))
  at(4.4 * u, 4.4 * u, rect(width: width - 8.8 * u, height: height - 8.8 * u, radius: 1.2 * u, stroke: 0.25 * u + colour))
  let is-alone = fullness(face, sheet.numbers) == 0
  let sign = if sheet.pictured { 13 * u } else { 0pt }
  let (y, high) = (pad + sign, if is-alone { height - 2 * pad - 2 * sign - 6 * u } else { 13 * u })
  if face.image != none { centred(width / 2, pad + sign / 2, art(face, sign * 1.5, sign, u, radius: u)) } else if face.icon != "" {
    centred(width / 2, pad + sign / 2, icon(face.icon, sign * 0.85, width: 2 * sign, fill: colour))
  }
  at(width - pad - 9 * u, pad, badge(face, 9 * u))
  let indent = if corner-of(face) == none or sign > 0pt { 0pt } else { 10 * u }
  if corner-of(face) != none { at(2.4 * u, 2.4 * u, medal(face, corner-of(face), 13 * u, u)) }
  at(pad + indent, y, fit(face.title, w - 2 * indent, high, if is-alone { 11 * u } else { 7 * u }, fill: colour, ..titled(face, usual: serif)))
  let low = (if sheet.subtitle == none { 0pt } else { 5.5 * u }) + notes-height(face, u)
  if not is-alone {
    centred(width / 2, y + high + 0.6 * u, line(length: w * 0.4, stroke: 0.4 * u + colour))
    at(pad, y + high + 2.6 * u, the-rest(face, w, height - y - high - 3.6 * u - pad - low, u))
  }
  at(pad, height - pad - low + u, fit(upper(kind-of(face)), w, 4.5 * u, calc.max(legible, 3.2 * u), fill: colour, weight: 700, tracking: 0.08em))
  at(pad, height - pad - notes-height(face, u) + u, notes(face, w, u, luma(90)))
}

// The picture covers the card, and the words lie on a pane over its foot.
#let full-art(face, width, height, u) = {
  let (sheet, rim, pad) = (face.sheet, 1.4 * u, 4 * u)
  let (w, bar) = (width - 2 * pad, 10 * u)
  let are-medals = sheet.numbers.size in range(1, 4) and sheet.numbers.letters <= 8
  let numbers = if are-medals { nothing } else { sheet.numbers }
  let line = (if sheet.subtitle == none { 0pt } else { 4.6 * u }) + notes-height(face, u)
  let high = if fullness(face, numbers) == 0 { 0pt } else { (height - 34 * u) * calc.clamp(fullness(face, numbers) * 1.25, 0.24, 0.92) }
  let top = height - pad - bar - line - high
  at(rim, rim, art(face, width - 2 * rim, height - 2 * rim, u, radius: 3.4 * u, middle: calc.max(0.14, top / height / 2 + 0.07)))
  at(pad, top, block(width: w, height: bar + line + high, radius: 2.2 * u, fill: paper.transparentize(9%), {
    at(2 * u, 0.6 * u, fit(face.title, w - 4 * u, bar - 0.6 * u, 7 * u, fill: ink-of(face).darken(20%), ..titled(face)))
    at(2 * u, bar - u, fit(upper(kind-of(face)), w - 4 * u, 4.4 * u, calc.max(legible, 3 * u), fill: ink-of(face), weight: 700, tracking: 0.08em))
    if high > 0pt { at(1.6 * u, bar + line - notes-height(face, u), the-rest(face, w - 3.2 * u, high - u, u, numbers: numbers)) }
    at(2 * u, bar + line + high - notes-height(face, u) - 0.4 * u, notes(face, w - 4 * u, u, luma(90)))
  }))
  if corner-of(face) != none { at(3 * u, 3 * u, medal(face, corner-of(face), 13 * u, u)) }
  let size = 12 * u
  for (n, cell) in if are-medals { sheet.numbers.cells.enumerate() } else { () } {
    at(width - 3 * u - size - (sheet.numbers.size - 1 - n) * (size + 0.6 * u), 3 * u, medal(face, cell, size, u))
  }
  at(pad, top - 10 * u, badge(face, 9 * u))
}

// An index in two corners, so that it reads in a fan and either way up.
#let playing-card(face, width, height, u) = {
  let (sheet, colour, side) = (face.sheet, ink-of(face), 12.5 * u)
  let (label, value) = if corner-of(face) == none { ("", "") } else { corner-of(face) }
  let index = block(width: width, height: height, {
    let y = 2.6 * u
    if value != "" {
      centred(side / 2 + u, y + 4.5 * u, icon(value, 9 * u, width: side - 3 * u, fill: colour))
      y += 9.5 * u
      if label != "" { at(1.6 * u, y, fit(label, side - 1.4 * u, 3.6 * u, calc.max(legible, 2.8 * u), fill: colour, vital: false, ..plain)); y += 4 * u }
    }
    if face.icon != "" { centred(side / 2 + u, y + 4.5 * u, icon(face.icon, 7.5 * u, fill: colour)) }
  })
  for angle in (0deg, 180deg) { at(0pt, 0pt, rotate(angle, index)) }
  let (w, h, bar) = (width - 2 * side - u, height - 9 * u, 10 * u)
  let low = (if sheet.subtitle == none { 0pt } else { 5 * u }) + notes-height(face, u)
  let full = fullness(face, sheet.numbers)
  let high = if full == 0 { 0pt } else { (h - bar - low) * calc.clamp(full * 1.35, 0.34, 0.88) }
  centred(width / 2, height / 2, block(width: w, height: h, radius: 2 * u, clip: true, stroke: 0.5 * u + colour, {
    let pictured = h - bar - low - high
    at(0pt, bar, art(face, w, pictured, u))
    at(u, 0pt, fit(face.title, w - 2 * u, bar, 5.8 * u, fill: colour, ..titled(face, usual: serif)))
    if high > 0pt { at(1.2 * u, bar + pictured + 1.2 * u, the-rest(face, w - 2.4 * u, high - 1.6 * u, u)) }
    at(u, h - low, fit(upper(kind-of(face)), w - 2 * u, 4.6 * u, calc.max(legible, 3 * u), fill: colour, weight: 700, tracking: 0.06em))
    at(u, h - notes-height(face, u) - 0.3 * u, notes(face, w - 2 * u, u, luma(90)))
  }))
}

// For a square: the picture to the edges, and a name that is read from across the table.
#let tile(face, width, height, u) = {
  let u = calc.min(width, height) / 63
  let (sheet, rim, colour, ink) = (face.sheet, 1.4 * u, rgb(face.colour), rgb(face.ink))
  let (w, h, bar) = (width - 2 * rim, height - 2 * rim, 9.5 * u)
  let are-medals = sheet.numbers.size in range(1, 4) and sheet.numbers.letters <= 8
  let numbers = if are-medals { nothing } else { sheet.numbers }
  let low = if sheet.subtitle == none and sheet.notes == none { 0pt } else { foot-height(sheet, 0.8 * u) }
  let room = h - bar - low
  let high = if fullness(face, numbers) == 0 { 0pt } else { calc.min(room * calc.max(fullness(face, numbers) * 1.6, 0.3), room - 13 * u) }
  at(rim, rim, block(width: w, height: h, radius: 2 * u, clip: true, fill: tint-of(face).lighten(50%), stroke: 0.6 * u + ink-of(face), {
    at(0pt, 0pt, art(face, w, room - high, u))
    at(0pt, room - high, rect(width: w, height: bar, fill: colour))
    at(2 * u, room - high, fit(face.title, w - 4 * u, bar, 6.6 * u, fill: ink, ..titled(face)))
    if high > 0pt { at(1.6 * u, room - high + bar + u, the-rest(face, w - 3.2 * u, high - 1.4 * u, 0.85 * u, numbers: numbers)) }
    at(0pt, h - low, rect(width: w, height: low, fill: colour))
    if low > 0pt { at(2 * u, h - low, foot(face, w - 4 * u, low, 0.8 * u)) }
    let size = 11 * u
    if corner-of(face) != none { at(u, u, medal(face, corner-of(face), size, u)) }
    for (n, cell) in if are-medals { sheet.numbers.cells.enumerate() } else { () } {
      at(w - (sheet.numbers.size - n) * (size + 0.8 * u), u, medal(face, cell, size, u))
    }
    at(size + 2 * u, 2 * u, badge(face, 9 * u))
  }))
}

#let layouts = (
  playing-card: playing-card,
  creature: creature,
  tableau: tableau,
  text: text-only,
  full-art: full-art,
  tile: tile,
)
