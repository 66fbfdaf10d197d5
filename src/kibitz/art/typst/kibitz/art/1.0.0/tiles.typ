// Tiles that are laid during play. `size` is a tile's width, and `u` a hundredth of that.
#import "lettering.typ": *

#let hex-height = 2 / calc.sqrt(3)

// Clockwise. The first two bound the first edge.
#let corners(is-hex, width, height) = if is-hex {
  ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)).map(((x, y)) => (x * width, y * height))
} else { ((0pt, 0pt), (width, 0pt), (width, height), (0pt, height)) }

#let loose-tile(data, size) = {
  let (u, height) = (size / 100, if data.is_hex { size * hex-height } else { size })
  let (colour, ink) = (rgb(data.colour), rgb(data.ink))
  let (points, middle) = (corners(data.is_hex, size, height), (size / 2, height / 2))
  let between(one, other, share) = one.zip(other).map(((a, b)) => a + (b - a) * share)
  let sides = data.edges.enumerate().map(((n, edge)) => {
    (edge, points.at(n), points.at(calc.rem(n + 1, points.len())))
  })
  box(width: size, height: height, {
    at(0pt, 0pt, polygon(fill: colour, ..points))
    if data.image != none {
      centred(..middle, image(bytes(data.image), width: size, height: height, fit: "contain"))
    }
    let drawn = if data.image == none { sides } else { () }
    for (edge, one, other) in drawn.filter(side => not side.first().is_a_way) {
      let (paint, inner) = (rgb(edge.colour), (between(other, middle, 0.4), between(one, middle, 0.4)))
      at(0pt, 0pt, polygon(fill: paint, stroke: if paint != colour { 0.8 * u + paint.darken(30%) }, one, other, ..inner))
    }
    for (shade, width) in ((45%, 19 * u), (0%, 15 * u)) {
      for (edge, one, other) in drawn.filter(side => side.first().is_a_way) {
        let paint = rgb(edge.colour).darken(shade)
        at(0pt, 0pt, line(start: between(one, other, 0.5), end: middle, stroke: width + paint))
        centred(..middle, circle(radius: width / 2, fill: paint))
      }
    }
    // An edge has its word too, so that colour is never all that differs.
    for (edge, one, other) in drawn {
      let (x, y) = between(between(one, other, 0.5), middle, if edge.is_a_way { 0.22 } else { 0.17 })
      let (across, down) = (other.at(0) - one.at(0), other.at(1) - one.at(1))
      let angle = calc.atan2(across.pt(), down.pt()) + if edge.is_a_way { 90deg } else { 0deg }
      while angle > 90deg { angle -= 180deg }
      if angle < -90deg { angle += 180deg }
      let words = fit(edge.word, (if edge.is_a_way { 20 } else { 40 }) * u, 11 * u, 8.5 * u, fill: rgb(edge.ink), weight: 700)
      centred(x, y, rotate(angle, words))
    }
    let room = if sides == () { 80 * u } else { 52 * u }
    let has-icon = data.icon != "" and data.image == none
    let (x, y) = middle
    let (sign, title, note) = (if has-icon { 0.6 } else { 0 }, 0.22, if data.note == "" { 0 } else { 0.18 })
    let top = y - room * (sign + title + note) / 2
    if data.image != none or drawn.any(side => side.first().is_a_way) {
      let style = (radius: 5 * u, fill: colour.transparentize(8%), stroke: 0.6 * u + colour.darken(30%))
      centred(x, y, rect(width: room * 0.86, height: room * (sign + title + note + 0.04), ..style))
    }
    if has-icon { centred(x, top + room * 0.3, icon(data.icon, room * 0.58, fill: ink)) }
    let lettered(words, down, share, weight) = at(x - room * 0.42, top + room * down, {
      fit(words, room * 0.84, room * share, room * share * 0.86, fill: ink, weight: weight, stretch: 85%)
    })
    lettered(data.title, sign, title, 800)
    if note > 0 { lettered(data.note, sign + title, note, 600) }
    at(0pt, 0pt, polygon(stroke: 0.8 * u + if low-ink { ink } else { colour.darken(45%) }, ..points))
  })
}
