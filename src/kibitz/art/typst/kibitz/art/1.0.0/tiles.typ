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
    for (edge, one, other) in if data.image == none { sides } else { () } {
      let (paint, mouth) = (rgb(edge.colour), between(one, other, 0.5))
      if edge.is_a_way {
        for (paint, width) in ((paint.darken(45%), 19), (paint, 15)) {
          at(0pt, 0pt, line(start: mouth, end: middle, stroke: width * u + paint))
        }
      } else {
        let inner = (between(other, middle, 0.4), between(one, middle, 0.4))
        let style = (fill: paint, stroke: if paint != colour { 0.8 * u + paint.darken(30%) })
        at(0pt, 0pt, polygon(..style, one, other, ..inner))
      }
    }
    // An edge has its word too, so that colour is never all that differs.
    for (edge, one, other) in if data.image == none { sides } else { () } {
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
    if sides != () or data.image != none {
      let plate = if has-icon { room } else { room * 0.6 }
      centred(x, y, rect(width: room, height: plate, radius: 6 * u, fill: colour.transparentize(12%)))
    }
    let top = if has-icon { y + room * 0.12 } else { y - room * 0.27 }
    if has-icon { centred(x, y - room * 0.19, icon(data.icon, room * 0.6, fill: ink)) }
    let (title, note) = if has-icon { (0.2, 0.18) } else { (0.3, 0.24) }
    at(x - room / 2, top, fit(data.title, room, room * title, room * 0.19, fill: ink, weight: 800, stretch: 85%))
    at(x - room / 2, top + room * title, fit(data.note, room, room * note, room * 0.14, fill: ink, weight: 600, stretch: 85%))
    at(0pt, 0pt, polygon(stroke: 0.8 * u + if low-ink { ink } else { colour.darken(45%) }, ..points))
  })
}
