// Card fronts and backs. `u` is a millimetre on a poker card, and scales with the card.
#import "lettering.typ": *
#import "layouts.typ": layouts
#import "patterns.typ": deep, pattern, shade, white-ink
#import "pips.typ": pips
#import "playing.typ": playing
#import "sheet.typ": sheet-face

#let unit(width, height) = calc.min(width / 63, height / 88)
#let bold = (weight: 800, stretch: 80%)
#let wild-colours = ("#cf2e2e", "#1f63c6", "#f7c725", "#23843f").map(rgb)

// Cuts a card out, with an edge that parts it from the next in a fan.
#let trim(body, width, height) = {
  let u = unit(width, height)
  box(width: width, height: height, radius: 4.5 * u, clip: true, fill: paper, {
    at(0pt, 0pt, block(width: width, height: height, body))
    let edge = 1.1 * u + rgb("#00000048")
    at(0pt, 0pt, rect(width: width, height: height, radius: 4.5 * u, stroke: edge))
  })
}

// The face's colour and pattern.
#let field(face, width, height, u, radius) = {
  let colour = rgb(face.colour)
  box(width: width, height: height, radius: radius, clip: true, fill: colour, {
    at(0pt, 0pt, pattern(face.pattern, width, height, 6.3 * u, shade(colour, rgb(face.ink))))
    let outline = (radius: radius, stroke: 0.8 * u + rgb(face.ink))
    if low-ink { at(0pt, 0pt, rect(width: width, height: height, ..outline)) }
  })
}

// One big number or sign.
#let index(face, width, height, u) = {
  let (colour, ink) = (rgb(face.colour), rgb(face.ink))
  let sign = (face.corner, face.title, face.icon).filter(sign => sign != "").at(0, default: "")
  let caption = (face.title, face.subtitle).filter(words => words not in ("", sign)).join(" ")
  let (x, y) = (width / 2, height * 0.55)
  at(2.5 * u, 2.5 * u, field(face, width - 5 * u, height - 5 * u, u, 2.8 * u))
  if face.wild {
    let quarters = wild-colours.map(paint => rect(width: 22 * u, height: 22 * u, fill: paint))
    centred(x + 2 * u, y, box(radius: 22 * u, clip: true, grid(columns: 2, ..quarters)))
  }
  centred(x + 2 * u, y, circle(radius: if face.wild { 14 * u } else { 20.5 * u }, fill: paper))
  let size = if face.wild { 15 * u } else { 26 * u }
  let paint = if ink == white-ink { colour } else { ink }
  centred(x + 2 * u, y, icon(sign, size, width: size * 1.2, fill: paint))
  centred(12.5 * u, 13 * u, icon(sign, 14 * u, width: 16 * u, fill: ink))
  if face.icon not in ("", sign) {
    centred(10 * u, 28 * u, icon(face.icon, 9.5 * u, fill: ink))
  }
  if caption != none {
    let words = fit(upper(caption), width - 10 * u, 11 * u, 9 * u, fill: ink, ..bold)
    at(5 * u, height - 16 * u, words)
  }
}

// The band is all that shows in a fan: the corner with its `label`, the icon, and the title running down.
#let band(face, width, height, u, label: "") = {
  let ink = rgb(face.ink)
  at(0pt, 0pt, field(face, width, height, u, (left: 3 * u)))
  let y = 2.5 * u
  if face.corner != "" {
    centred(width / 2, y + 6.5 * u, icon(face.corner, 12.5 * u, width: width - 4 * u, fill: ink))
    y += 16 * u
    if label != "" {
      // On the plain colour, since a pattern would break up such small letters.
      let words = fit(label, width - 2 * u, 7 * u, 5.6 * u, fill: ink, ..bold)
      at(0pt, y - 2 * u, block(width: width, fill: rgb(face.colour), inset: (x: u), words))
      y += 6 * u
    }
  }
  if face.icon != "" {
    centred(width / 2, y + 7.5 * u, circle(radius: 8.2 * u, fill: paper))
    let fill = deep(rgb(face.colour), ink)
    let size = if is-emoji(face.icon) { 13.5 * u } else { 10 * u }
    centred(width / 2, y + 7.5 * u, icon(face.icon, size, fill: fill))
    y += 18 * u
  }
  let (length, style) = (height - y - 2 * u, (to: left + horizon, vital: false, fill: ink, ..bold))
  let title = face.title.trim(face.corner + " ", at: start, repeat: false)
  let spine = fit(title, length, width - 1.5 * u, 11.5 * u, ..style)
  if title != face.corner { at(1.25 * u, y, rotate(90deg, reflow: true, spine)) }
}

#let value-rows(values, width, height, u, colour) = {
  let row = calc.min(height / values.len(), 17 * u)
  let rows = values.map(((label, value)) => {
    let value = if value == "yes" { "✓" } else { value }
    // Paper is read from close by, so a short label keeps to one line there.
    if medium != "screen" and label.clusters().len() <= 12 { label = label.replace(" ", "\u{a0}") }
    let share = if value.clusters().len() > 3 { 0.64 } else { 0.28 }
    let (w, h) = (width - 3 * u, row * 0.9)
    let style = (to: left + horizon, weight: 500, stretch: 80%)
    let named = fit(label, w * (1 - share) - 2 * u, h, 7.5 * u, ..style)
    let valued = fit(value, w * share, h, h, to: right + horizon, fill: colour, ..bold)
    block(fill: colour.lighten(88%), radius: 1.5 * u, inset: (x: 1.5 * u), {
      stack(dir: ltr, spacing: 2 * u, named, valued)
    })
  })
  block(height: height, align(horizon, stack(spacing: row * 0.1, ..rows)))
}

// Stands in for a picture on a card that has only a name.
#let monogram(title, width, height, tint, ink) = block(width: width, height: height, {
  let side = calc.min(width, height) * 0.9
  centred(width / 2, side / 2, circle(radius: side / 2, fill: tint.lighten(84%)))
  centred(width / 2, side / 2, icon(upper(title.clusters().first()), side * 0.55, fill: ink))
})

// A title, a picture, values and text, beside a band of colour.
#let banded(face, width, height, u) = {
  let colour = deep(rgb(face.colour), rgb(face.ink))
  // A rim of paper keeps a green card from melting into a green table.
  let (rim, band-edge) = (1.8 * u, 20.5 * u)
  let (w, gap) = (width - band-edge - 5 * u, 1.5 * u)
  at(rim, rim, band(face, band-edge - rim, height - 2 * rim, u))

  // Each part that the face has takes its share of the height.
  let parts = ()
  if face.title != "" {
    let share = if face.icon == "" and face.image == none { 26 } else { 19 }
    parts.push((share, h => fit(face.title, w, h, 11.5 * u, ..bold)))
  }
  if face.image != none {
    parts.push((46, h => {
      let picture = image(face.image, width: w, height: h, fit: "contain")
      block(fill: rgb(face.colour).lighten(84%), radius: 2.5 * u, clip: true, picture)
    }))
  } else if face.icon != "" {
    parts.push((if face.count > 1 { 52 } else { 36 }, h => {
      let panel = (fill: rgb(face.colour).lighten(84%), radius: 2.5 * u, inset: u)
      block(..panel, pips(face.icon, face.count, w - 2 * u, h - 2 * u, fill: colour))
    }))
  }
  if parts.len() == 1 and face.text == "" and face.values == () and face.title != "" {
    parts.push((36, h => monogram(face.title, w, h, rgb(face.colour), colour)))
  }
  if face.values.len() > 0 {
    let share = calc.min(face.values.len() * if face.text == "" { 13 } else { 8 }, 48)
    parts.push((share, h => value-rows(face.values, w, h, u, colour)))
  }
  if face.text != "" {
    let share = calc.clamp(face.text.clusters().len() * 0.7, 20, 60)
    parts.push((share, h => fit(face.text, w, h, 7.5 * u, weight: 500, stretch: 85%)))
  }
  let (y, bottom) = (3 * u, height - 3 * u)
  if face.subtitle != "" {
    let (h, style) = (10.5 * u, (fill: rgb(face.ink), ..bold))
    let foot = (width: width - band-edge - rim + 0.2 * u, radius: (bottom-right: 3 * u))
    bottom = height - rim - h
    at(band-edge - 0.2 * u, bottom, rect(..foot, height: h, fill: rgb(face.colour)))
    at(band-edge + 1.5 * u, bottom, fit(upper(face.subtitle), w, h, 7.5 * u, ..style))
    bottom -= gap
  }
  let total = parts.map(part => part.first()).sum(default: 1)
  let room = bottom - y - gap * (parts.len() - 1)
  for (share, draw) in parts {
    at(band-edge + 2.2 * u, y, draw(room * share / total))
    y += room * share / total + gap
  }
}

#let front(face, width, height) = box(width: width, height: height, fill: paper, {
  set par(leading: 0.32em)
  let sheet(..given) = sheet-face(..given, field, band)
  let design = (playing: playing, index: index, banded: banded, sheet: sheet).at(face.design)
  let chosen = face.at("sheet", default: (:))
  set text(font: fonts-with(chosen.font)) if "font" in chosen
  if "layout" in chosen { design = layouts.at(chosen.layout) }
  design(face, width, height, unit(width, height))
})

#let back(data, width, height, rim: true) = box(width: width, height: height, {
  if rim { at(0pt, 0pt, rect(width: width, height: height, fill: paper)) }
  let u = unit(width, height)
  let (colour, ink) = (rgb(data.colour), rgb(data.ink))
  let (x, y) = (width / 2, height / 2)
  let (w, h) = (width - 6 * u, height - 6 * u)
  let thread = color.mix((colour, 30%), (ink, 70%))
  centred(x, y, box(width: w, height: h, radius: 2.5 * u, clip: true, fill: colour, {
    at(0pt, 0pt, pattern("diamonds", w, h, w / 11.2, shade(colour, ink)))
  }))
  let frame = (radius: 1.5 * u, stroke: 0.7 * u + thread)
  centred(x, y, rect(width: w - 5 * u, height: h - 5 * u, ..frame))
  let middle = if data.title == "" { y } else { y - 9 * u }
  for angle in (0deg, 30deg, 60deg) {
    centred(x, middle, rotate(angle, square(size: 30 * u, radius: u, fill: thread)))
  }
  centred(x, middle, circle(radius: 15.5 * u, fill: paper, stroke: u + colour))
  let sign = if data.icon == "" { "★" } else { data.icon }
  centred(x, middle, icon(sign, 21 * u, fill: deep(colour, ink)))
  if data.title != "" {
    centred(x, y + 24 * u, fit(upper(data.title), w - 10 * u, 19 * u, 9.5 * u, fill: ink, ..bold))
  }
  if data.deck != "" {
    centred(x, y - 33 * u, fit(upper(data.deck), w - 12 * u, 7 * u, 5 * u, fill: ink, ..bold))
  }
})
