// The default face, for a row of a sheet. Every length here comes from the deck and not from the
// card, so that each column is in the same place on all of them.
#import "lettering.typ": *
#import "patterns.typ": deep

#let strong = (weight: 800, stretch: 80%)
#let plain = (weight: 500, stretch: 85%)
#let grey = rgb("#4b505c")
#let label-ink(value) = if value == "" { grey.lighten(55%) } else { grey }
#let text-zoom = if medium == "screen" { 1.3 } else { 1 }
#let tint-of(face) = rgb(if low-ink { face.ink } else { face.colour }).lighten(if low-ink { 92% } else { 87% })
#let titled(face, usual: none) = {
  let chosen = face.sheet.at("title_font", default: face.sheet.at("font", default: usual))
  if chosen == none { strong } else { (font: fonts-with(chosen), weight: 700) }
}
#let small(u) = calc.max(2.9 * u, legible * 1.08)

// The columns and rows of a group's slots, if each needs a width of `least`.
#let shape(slots, width, least, most) = {
  if slots.size == 0 { return (1, 0) }
  let rows = calc.ceil(slots.size / calc.clamp(int(width / least), 1, most))
  (calc.ceil(slots.size / rows), rows)
}

#let slots-grid(slots, (across, rows), width, row, gap, tint, draw) = {
  let w = (width + gap) / across - gap
  for (n, (label, value)) in slots.cells.enumerate() {
    let line = calc.quo(n, across)
    let spare = across - calc.min(across, slots.size - line * across)
    let (x, y) = ((calc.rem(n, across) + spare / 2) * (w + gap), line * (row + gap))
    let style = if value == "" { (stroke: 0.6pt + tint) } else { (fill: tint) }
    at(x, y, block(width: w, height: row, radius: 1.5 * gap, ..style, draw(label, value, w, row)))
  }
}

#let tile(colour, u) = (label, value, w, h) => {
  let size = calc.min(small(u) * 1.5, calc.max(small(u), h * 0.2))
  let foot = size * 1.1
  at(u, 0.5 * u, fit(value, w - 2 * u, h - foot - 0.5 * u, (h - foot) * 0.86, fill: colour, ..strong))
  at(0.4 * u, h - foot - 0.4 * u, fit(label, w - 0.8 * u, foot, size, fill: label-ink(value), ..plain))
}

#let fact(colour, u) = (label, value, w, h) => {
  let body(size) = block(width: 100%, {
    set text(size: size, dir: direction(label + value))
    grid(
      columns: (auto, 1fr),
      align: (start + horizon, end + horizon),
      column-gutter: 0.5em,
      text(fill: label-ink(value), ..plain, label),
      text(fill: colour, ..strong, value),
    )
  })
  let size = calc.max(small(u), calc.min(h * 0.6, 1.3 * small(u)))
  at(1.2 * u, 0pt, fitted(body, (label + " " + value,), w - 2.4 * u, h, size, horizon, true, ..strong))
}

#let prose(sheet, colour, width, height, size, to) = {
  let body(size) = {
    set text(size: size, ..plain)
    set par(leading: 0.46em)
    set block(spacing: 0.95em)
    for (label, words) in sheet.prose {
      block(width: 100%, {
        if label != "" {
          let heading = text(size: calc.max(0.86 * size, calc.min(size, legible)), fill: colour, ..strong, label)
          block(width: 100%, below: 0.42em, { set text(dir: direction(words)); heading })
        }
        // An amount stays on the line of its icon.
        paragraphs(words.replace(regex("(\d) \{"), found => found.captures.first() + "\u{a0}{"))
      })
    }
    for words in sheet.flavour {
      block(width: 100%, text(style: "italic", weight: 400, fill: grey, paragraphs(words)))
    }
  }
  let words = (sheet.prose.flatten() + sheet.flavour).join(" ", default: "")
  fitted(body, words.split(regex("[ \n/]")).map(word => word.split(breaks)).flatten(), width, height, size, to, true, ..plain)
}

#let picture(face, width, height, u) = {
  let (tint, colour) = (tint-of(face), deep(rgb(face.colour), rgb(face.ink)))
  block(width: width, height: height, fill: tint, radius: 2 * u, clip: true, {
    if face.image != none {
      image(face.image, width: width, height: height, fit: "contain")
    } else if face.icon != "" {
      let size = calc.min(height * 0.86, width * 0.7)
      centred(width / 2, height / 2, icon(face.icon, size, width: width * 0.8, fill: colour))
    }
  })
}

// The picture, the values and the text, from top to bottom.
#let contents(face, numbers, width, height, u) = {
  let (sheet, gap) = (face.sheet, 1.1 * u)
  let (tint, colour) = (tint-of(face), deep(rgb(face.colour), rgb(face.ink)))
  let letter = 0.47 * small(u)
  let tiles = shape(numbers, width, numbers.letters * letter + 2.5 * u, 5)
  let facts = shape(sheet.facts, width, sheet.facts.letters * letter * 1.15 + 5 * u, 2)

  // What each part would like, and then its share of what there is.
  let area = sheet.load * 0.58 // Of the text, in squares of its size.
  let usual = calc.max(4 * u * text-zoom, 7pt)
  let lines(size) = area * size.pt() * size / width.pt() + size * 1.3
  let wishes = (
    if sheet.pictured { 24 * u } else { 0pt },
    tiles.last() * (calc.max(11.5 * u, 3.1 * small(u)) + gap),
    facts.last() * (1.8 * small(u) + gap),
    if sheet.load > 0 { lines(usual) + 2 * gap } else { 0pt },
  )
  let (total, room) = (wishes.sum(), height + gap)
  if total == 0pt {
    // Stands in for a picture on a card that has little more than a name.
    let side = calc.min(width, height) * 0.86
    let sign = if face.corner == "" { "★" } else { face.corner }
    return {
      centred(width / 2, height / 2, circle(radius: side / 2, fill: tint))
      centred(width / 2, height / 2, icon(sign, side * 0.5, width: side * 0.7, fill: colour))
    }
  }
  let least = (
    wishes.at(0) * 0.45,
    tiles.last() * (2.5 * legible + u + gap),
    facts.last() * (1.45 * legible + gap),
    if sheet.load > 0 { calc.min(wishes.at(3), lines(legible)) } else { 0pt },
  )
  let (art, upper, lower, text-room) = if total > room {
    let share = calc.max(0, (room - least.sum()) / calc.max(0.01pt, total - least.sum()))
    let parts = least.zip(wishes).map(((low, high)) => low + (high - low) * share)
    // The values cannot give way, so a deck that is too full takes it from the text.
    if parts.sum() > room { parts.at(3) = calc.max(0pt, parts.at(3) - parts.sum() + room) }
    parts
  } else {
    let spare = room - total
    let grown = calc.min(if sheet.pictured or "bare" in sheet { 1.15 } else { 1.7 }, room / total)
    let (upper, lower) = (wishes.at(1) * grown, wishes.at(2) * calc.min(grown, 1.4))
    let rest = room - upper - lower
    if not sheet.pictured { (0pt, upper, lower, if sheet.load > 0 { rest } else { 0pt }) } else {
      let text-room = if sheet.load > 0 { wishes.at(3) + 0.25 * calc.max(0pt, rest - wishes.at(0) - wishes.at(3)) } else { 0pt }
      (rest - text-room, upper, lower, text-room)
    }
  }

  let y = calc.max(0pt, room - art - upper - lower - text-room) / 2
  if art > 0pt { at(0pt, y, picture(face, width, art - gap, u)) }
  y += art
  for (slots, grid, room, draw) in ((numbers, tiles, upper, tile), (sheet.facts, facts, lower, fact)) {
    if room > 0pt {
      let row = room / grid.last() - gap
      at(0pt, y, block(slots-grid(slots, grid, width, row, gap, tint, draw(colour, u))))
    }
    y += room
  }
  if sheet.load > 0 and (sheet.prose != () or sheet.flavour != ()) {
    let (h, size) = (calc.max(1pt, text-room - 2 * gap), 5.4 * u * text-zoom)
    while lines(size) > h and size * 0.96 > legible { size *= 0.96 }
    let is-brief = sheet.load <= 170 and not sheet.headed
    let to = if is-brief { center + horizon } else { start + top }
    // With no picture, a few words would be lost on a bare card.
    let inset = if is-brief and not sheet.pictured and "bare" not in sheet and numbers.size + sheet.facts.size == 0 { 3 * u } else { 0pt }
    if inset > 0pt {
      at(0pt, y, rect(width: width, height: text-room - gap, radius: 2 * u, fill: tint))
      let edge = (radius: 1.2 * u, stroke: 0.3 * u + rgb(face.colour).lighten(55%))
      at(1.4 * u, y + 1.4 * u, rect(width: width - 2.8 * u, height: text-room - gap - 2.8 * u, ..edge))
    }
    let (w, h) = (width - 1.2 * u - 2 * inset, h - 2 * inset)
    at(0.6 * u + inset, y + gap + inset, prose(sheet, colour, w, h, size, to))
  } else if text-room > 12 * u and not sheet.pictured and "bare" not in sheet and face.icon != "" {
    // The icon gave its room to text, and this card has none.
    at(0pt, y, picture(face, width, text-room - gap, u))
  }
}

#let said(pair) = pair.filter(part => part != "").join(" ", default: "")

// The card's kind, and its small print.
#let foot(face, width, height, u) = {
  let (sheet, ink) = (face.sheet, rgb(face.ink))
  let rows = ()
  if sheet.subtitle != none {
    let (label, kind) = sheet.subtitle
    let words = if label == "" or kind == "" { kind } else { label + ": " + kind }
    rows.push((2, h => fit(words, width, h, calc.max(legible, 4.6 * u), fill: ink, ..strong)))
  }
  if sheet.notes != none {
    let words = sheet.notes.map(said).join(" · ", default: "")
    rows.push((1.2, h => fit(words, width, h, calc.max(legible * 1.04, small(u) * 0.8), fill: ink, ..plain)))
  }
  let total = rows.map(row => row.first()).sum(default: 1)
  stack(..rows.map(((share, draw)) => draw(height * share / total)))
}

#let foot-height(sheet, u) = {
  let kind = if sheet.subtitle == none { 0pt } else { calc.max(6.2 * u, 1.9 * legible) }
  calc.max(1.6 * u, kind + if sheet.notes == none { 0pt } else { calc.max(4 * u, 1.35 * legible) })
}

#let head(face, width, height, u) = {
  let (colour, ink) = (deep(rgb(face.colour), rgb(face.ink)), rgb(face.ink))
  let (left, right, side) = (2 * u, 2 * u, height - 3 * u)
  if face.sheet.corner != none {
    let (label, value) = face.sheet.corner
    let w = calc.max(side, label.clusters().len() * 0.47 * small(u) + 2 * u)
    if value != "" {
      at(1.5 * u, 1.5 * u, block(width: w, height: side, radius: 2 * u, fill: paper, {
        if label == "" {
          centred(w / 2, side / 2, icon(value, side * 0.7, width: w * 0.86, fill: colour))
        } else { tile(colour, u)(label, value, w, side) }
      }))
    }
    left += w + 1.5 * u
  }
  if face.image != none and face.icon != "" {
    let radius = side * 0.42
    centred(width - 1.5 * u - radius, height / 2, circle(radius: radius, fill: paper))
    centred(width - 1.5 * u - radius, height / 2, icon(face.icon, radius * 1.4, fill: colour))
    right += 2 * radius + u
  }
  at(left, u, fit(face.title, width - left - right, height - 2 * u, 7.6 * u, fill: ink, ..titled(face)))
}

// `field` and `band` draw the face's colour.
#let sheet-face(face, width, height, u, field, band) = {
  let (sheet, rim, colour) = (face.sheet, 1.6 * u, rgb(face.colour))
  let is-full = sheet.load > 100 or sheet.numbers.size + sheet.facts.size > 4
  // At the table a card is small, so its type is larger where there is room.
  let em = if medium != "screen" { u } else if is-full { 1.05 * u } else { 1.15 * u }
  let low = foot-height(sheet, em)
  let (left, top, right, bottom) = (rim, rim, width - rim, height - rim)
  if medium == "screen" {
    // Only the band shows in a fan, so it has the corner and the title too.
    left = if is-full { 15 * u } else { 20.5 * u }
    let zoomed = (left - rim) / (20.5 * u - rim) * u
    let label = if sheet.corner == none { "" } else { sheet.corner.first() }
    at(rim, rim, band(face, left - rim, height - 2 * rim, zoomed, label: label))
    // The band has the icon already, so text gets the room that a second one would take.
    if face.image == none and sheet.load > 30 { face.sheet.pictured = false }
    let high = if is-full { 12 * u } else { 17 * u }
    at(left + 2 * u, top + u, fit(face.title, right - left - 4 * u, high, 11 * u, ..titled(face)))
    top += high
    left -= 0.2 * u
  } else {
    let high = if face.title == "" and sheet.corner == none { 4 * u } else { calc.max(15 * u, 3 * small(u) + 3 * u) }
    let outline = (radius: 3 * u, stroke: 0.5 * u + if low-ink { rgb(face.ink) } else { colour })
    at(left + 0.25 * u, top + 0.25 * u, rect(width: right - left - 0.5 * u, height: bottom - top - 0.5 * u, ..outline))
    let patterned = face + if sheet.plain { (pattern: "diamonds") }
    at(left, top, field(patterned, right - left, high, u, (top: 3.2 * u)))
    at(left, top, block(head(face, right - left, high, u)))
    top += high
  }
  if low > 2 * em or medium != "screen" {
    let radius = if medium == "screen" { (bottom-right: 3 * u) } else { (bottom: 3.2 * u) }
    let edge = if low-ink { 0.5 * u + rgb(face.ink) }
    at(left, bottom - low - 0.6 * u, rect(width: right - left, height: low + 0.6 * u, fill: colour, radius: radius, stroke: edge))
    at(left + 2 * u, bottom - low - 0.4 * u, foot(face, right - left - 4 * u, low, em))
    bottom -= low + 0.6 * u
  }
  let pad = 2 * u
  at(left + pad, top + pad, block(contents(face, sheet.numbers, right - left - 2 * pad, bottom - top - 2 * pad, em)))
}
