// Boards. `unit` is the side of a plain tile.
#import "lettering.typ": *
#import "tiles.typ": corners

// Apart from its position, so that Typst draws equal tiles once.
#let tile(shape, colour, ink, sign, label, picture, space, width, height, unit) = {
  let (colour, ink) = (rgb(colour), rgb(ink))
  let side = calc.min(width, height)
  let border(by) = if low-ink { ink.lighten(35%) } else { colour.darken(by) }
  let edge = if space { 0.025 * unit + border(24%) }
  if shape == "square" {
    // Scenery overlaps by a hair, or the ground would show between neighbours.
    let edge = if space { 0.02 * unit + border(14%) } else { 0.015 * unit + colour }
    at(0pt, 0pt, rect(width: width, height: height, fill: colour, stroke: edge))
  } else if shape == "hex" {
    at(0pt, 0pt, polygon(fill: colour, stroke: edge, ..corners(true, width, height)))
  } else if shape != "none" {
    let gap = calc.min(0.04 * unit, side / 10)
    let style = (width: width - 2 * gap, height: height - 2 * gap, fill: colour, stroke: edge)
    let radius = calc.min(side, unit) * 0.18
    at(gap, gap, if shape == "circle" { ellipse(..style) } else { rect(..style, radius: radius) })
  }
  if picture != none {
    at(0pt, 0pt, image(bytes(picture), width: width, height: height, fit: "contain"))
  }
  let words(width, height, size, ..style) = {
    fit(label, width, height, size, fill: ink, weight: 700, stretch: 87.5%, ..style)
  }
  let (x, y) = (width / 2, height / 2)
  if label == "" {
    if sign != "" {
      centred(x, y, icon(sign, side * if is-emoji(sign) { 0.72 } else { 0.52 }, fill: ink))
    }
  } else if sign != "" {
    centred(x, y - side * 0.12, icon(sign, side * 0.48, fill: ink))
    centred(x, y + side * 0.26, words(width * 0.72, side * 0.26, calc.min(side, unit) * 0.24))
  } else if shape == "none" {
    centred(x, y, words(width, height, 0.42 * unit))
  } else if shape == "circle" {
    centred(x, y, words(width * 0.76, height * 0.6, 0.32 * unit))
  } else if shape == "hex" {
    centred(x, height * 0.17, words(width * 0.5, height * 0.16, 0.15 * unit))
  } else {
    // In the corner, where a piece leaves it in sight.
    let pad = calc.min(side, unit) * if shape == "square" { 0.05 } else { 0.11 }
    let size = unit * if shape == "square" { 0.15 } else { 0.2 }
    at(pad, pad, words(width - 2 * pad, height - 2 * pad, size, to: top + left))
  }
}

#let board(map, unit) = {
  let tiles(layer) = for t in layer {
    let (width, height) = (t.width * unit, t.height * unit)
    if width <= 0pt or height <= 0pt { continue }
    let drawn = tile(t.shape, t.colour, t.ink, t.icon, t.label, t.image, t.space, width, height, unit)
    at(t.x * unit, t.y * unit, block(width: width, height: height, drawn))
  }
  let point((x, y)) = (x * unit, y * unit)
  let links = map.links.map(((start, end)) => (curve.move(point(start)), curve.line(point(end))))
  let colour = rgb(map.colour)
  box(width: map.width * unit, height: map.height * unit, radius: 0.15 * unit, fill: colour, {
    tiles(map.under)
    if links.len() > 0 {
      // A pale road with a dark edge shows on any scenery.
      for (paint, width) in ((rgb("#3b342c"), 0.14), (rgb("#f6ecd2"), 0.07)) {
        let stroke = (paint: paint, thickness: width * unit, cap: "round")
        at(0pt, 0pt, curve(stroke: stroke, ..links.flatten()))
      }
    }
    tiles(map.over)
  })
}
