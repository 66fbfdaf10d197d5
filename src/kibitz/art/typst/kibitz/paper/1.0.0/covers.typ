// The cover and the sell sheet.
#import "pages.typ": *

#let fan(cards, size, own) = {
  let (width, height) = size.map(mm)
  let (count, reach) = (cards.len(), 1.15 * height)
  let step = 0.4 * width / reach * 1rad
  let widest = step * (count - 1) / 2
  let (sin, cos) = (calc.sin(widest), calc.cos(widest))
  let across = 2 * reach * sin + width * cos + height * sin
  let down = height / 2 + reach * (1 - cos) + (height * cos + width * sin) / 2
  box(width: across, height: down, for (n, card) in cards.enumerate() {
    let angle = n * step - widest
    let (x, y) = (reach * calc.sin(angle), reach * (1 - calc.cos(angle)))
    centred(across / 2 + x, height / 2 + y, rotate(angle, natural(card, own, size: size)))
  })
}

#let in-play(shown) = box({
  board(shown.map, 20mm)
  for (x, y, side, piece) in shown.pieces { centred(x * 20mm, y * 20mm, token(piece, side * 17mm)) }
})

#let showcase(shown, game, width, height, own) = block(width: width, height: height, {
  let tokens = if shown.board == none { shown.tokens } else { () }
  let has-more = shown.cards != () or shown.board != none
  let row = if tokens == () { 0pt } else if has-more { height * 0.2 } else { height }
  let room = height - row
  let hand(count) = fan(shown.cards.slice(0, calc.min(count, shown.cards.len())), shown.size, own)
  if shown.board != none and shown.cards != () {
    centred(width * 0.27, room / 2, within(width * 0.54, room, in-play(shown.board)))
    centred(width * 0.76, room / 2, within(width * 0.48, room * 0.8, hand(3), speck: 2pt))
  } else if has-more {
    let whole = if shown.board != none { in-play(shown.board) } else { hand(5) }
    centred(width / 2, room / 2, within(width, room, whole, speck: if shown.board == none { 2pt } else { 4pt }))
  } else if tokens == () {
    let side = calc.min(width, height) * 0.85
    let sign = if game.icon == "" { upper(game.title.clusters().first()) } else { game.icon }
    centred(width / 2, height / 2, circle(radius: side / 2, fill: white, stroke: rule))
    centred(width / 2, height / 2, icon(sign, side * 0.62, fill: accent(game)))
  }
  if tokens != () {
    let side = calc.min(row * 0.8, width / tokens.len() / 1.2, 40mm)
    let pieces = tokens.map(piece => token(piece, side))
    centred(width / 2, room + row / 2, stack(dir: ltr, spacing: side * 0.2, ..pieces))
  }
})

#let badges(game, ink) = stack(dir: ltr, spacing: 3mm, ..game.facts.map(fact => {
  let words = text(size: 11.5pt, weight: 700, stretch: 87.5%, fill: ink, capital(fact))
  box(inset: (x: 4.5mm, y: 2.8mm), radius: 6mm, stroke: 0.9pt + ink, words)
}))

// A panel in the game's colour. `body` is given the colour to write in.
#let panel(game, width, height, body) = {
  let (colour, ink) = (rgb(game.colour), rgb(game.ink))
  let style = if low-ink { (stroke: 1.2pt + accent(game)) } else {
    (fill: gradient.radial(colour.lighten(10%), colour.darken(16%), radius: 80%))
  }
  block(width: width, height: height, radius: 5mm, ..style, {
    body(if low-ink { accent(game) } else { ink })
  })
}

#let cover(shown, data, own) = page(margin: 12mm, {
  let game = data.game
  let (width, height) = data.paper.map(side => mm(side) - 24mm)
  bookmark("Cover")
  panel(game, width, height, ink => {
    at(12mm, 12mm, fit(game.title, width - 24mm, 39mm, 66pt, fill: ink, ..display))
    at(20mm, 56mm, fit(game.summary, width - 40mm, 24mm, 17pt, to: center + top, fill: ink))
    at(10mm, 84mm, showcase(shown, game, width - 20mm, height - 132mm, own))
    centred(width / 2, height - 31mm, badges(game, ink))
    let small = "Print-and-play prototype" + if game.setup != "" { " · set up for " + game.setup }
    at(12mm, height - 19mm, fit(small, width - 24mm, 10mm, 9.5pt, fill: ink))
  })
})

// Whatever it holds, it stays on its part of the page.
#let squeezed(width, height, body) = context {
  let zoom = 1.0
  while measure(body, width: width / zoom).height * zoom > height and zoom > 0.3 { zoom *= 0.95 }
  scale(zoom * 100%, origin: top + left, block(width: width / zoom, body))
}

#let sell-sheet(data, own) = {
  show: document-of.with(data)
  set page(margin: 12mm)
  let game = data.game
  let (width, height) = data.paper.map(side => mm(side) - 24mm)
  let selling = calc.ceil(data.points.len() / 2) * 12mm
  let top-part = height - 112mm - selling
  panel(game, width, top-part, ink => {
    at(10mm, 6mm, fit(game.title, width - 20mm, 22mm, 48pt, fill: ink, ..display))
    at(14mm, 28mm, fit(game.summary, width - 28mm, 14mm, 14pt, fill: ink))
    let y = if game.summary == "" { 32mm } else { 47mm }
    let (w, h) = (width - 20mm, top-part - 23mm - y)
    at(10mm, y, if data.photo == none { showcase(data.display, game, w, h, own) } else {
      block(width: w, height: h, align(center + horizon, image(bytes(data.photo), width: w, height: h, fit: "contain")))
    })
    centred(width / 2, top-part - 12mm, badges(game, ink))
  })
  set par(leading: 0.55em)
  at(0pt, top-part + 4mm, fit(data.hook, width, 25mm, 13.5pt, to: left + horizon))
  let column(title, lines, note: none) = {
    text(size: 13pt, fill: accent(game), ..display, title)
    v(2mm, weak: true)
    line(length: 100%, stroke: 1pt + accent(game))
    v(3mm, weak: true)
    set text(size: 10pt)
    list(spacing: 2.4mm, ..lines)
    text(size: 8pt, fill: grey, note)
  }
  for (n, point) in data.points.enumerate() {
    let (x, y) = (calc.rem(n, 2) * width / 2, top-part + 30mm + calc.quo(n, 2) * 12mm)
    centred(x + 2.5mm, y + 5.5mm, icon("★", 4mm, fill: accent(game)))
    at(x + 7mm, y, fit(point, width / 2 - 11mm, 11mm, 11.5pt, to: left + horizon, weight: 600))
  }
  let columns = (
    ("Components", data.components, none),
    ("Played by people", data.people, none),
    ("Played by bots", data.bots, "Simulations test the rules, not whether they are fun."),
  ).filter(((_, lines, _)) => lines != ())
  at(0pt, top-part + 33mm + selling, squeezed(width, 55mm, grid(
    columns: (1fr, 1fr, 1.15fr).slice(0, calc.max(columns.len(), 1)),
    gutter: 7mm,
    ..columns.map(((title, lines, note)) => column(title, lines, note: note)),
  )))
  if data.contact != "" {
    let words = fit(data.contact, width - 8mm, 9mm, 12pt, weight: 700, fill: accent(game))
    let band = (fill: accent(game).lighten(90%), radius: 2mm, inset: (x: 4mm, y: 1mm))
    at(0pt, height - 22mm, block(..band, words))
  }
  let small = if game.setup != "" { "Components are for " + game.setup + ". " } + "Made with Kibitz. " + game.credits
  at(0pt, height - 9mm, fit(small, width, 9mm, 6.5pt, to: left + bottom, fill: grey))
}
