// What the press's pages share.
#import "@kibitz/art:1.0.0": *

#let mm(number) = number * 1mm
#let grey = rgb("#5b616e")
#let rule = 0.5pt + rgb("#c9ccd3")
#let hairline = 0.25pt + rgb("#9a9fa9")
#let display = (weight: 800, stretch: 85%)
#let capital(words) = if words == "" { "" } else {
  upper(words.clusters().first()) + words.clusters().slice(1).join(default: "")
}

// The game's colour, dark enough to read on paper.
#let accent(game) = if game.ink == "#ffffff" { rgb(game.colour) } else { rgb(game.colour).darken(55%) }

#let document-of(data, body) = {
  set document(title: data.game.title, date: none)
  set page(width: mm(data.paper.at(0)), height: mm(data.paper.at(1)))
  show: lettering
  show: with-icons
  body
}

// Drawn at its own size and then scaled, so that a small picture is a true miniature.
// An emoji that would be under `speck` is left out: nobody could make it out, and some PDF
// readers fail to shade one that is smaller than a pixel.
#let within(width, height, body, speck: 4pt) = context {
  let size = measure(body)
  let zoom = calc.min(width / size.width, height / size.height)
  show text: it => if it.text.contains(pictographs) {
    context if text.size * zoom < speck { hide(it) } else { it }
  } else { it }
  scale(zoom * 100%, reflow: true, box(width: size.width, height: size.height, body))
}

#let natural(picture, own, size: none) = if picture.kind == "token" {
  token(picture, 20mm)
} else if picture.kind == "map" {
  board(picture, 20mm)
} else if picture.kind == "tile" {
  loose-tile(picture, 45mm)
} else if picture.kind == "spinner" {
  spinner(picture, 85mm)
} else {
  let (width, height) = picture.at("size", default: size).map(mm)
  trim(side(picture, width, height, own), width, height)
}

// Printed on both sides, a page that is cut up or handed round needs a sheet to itself.
#let fresh-sheet(data) = if data.backs == "duplex" { pagebreak(weak: true, to: "odd") }

#let bookmark(name) = place(hide(heading(outlined: false, bookmarked: true, name)))

// Lets the parts list say where things are.
#let holding(keys) = place[#metadata(keys)<holds>]

#let caption(data, words) = context text(size: 7pt, fill: grey, {
  (data.game.title, words, "page " + str(here().page())).join(" · ")
})

#let text-pages(data, title, body, left: 18mm) = page(
  margin: (left: left, right: 18mm, top: 18mm, bottom: 20mm),
  footer: align(right, caption(data, lower(title))),
  {
    set text(size: 10pt)
    set par(leading: 0.62em, spacing: 1em)
    bookmark(title)
    pad(left: 18mm - left, block(width: 100%, below: 6mm, {
      text(size: 10pt, weight: 700, tracking: 0.08em, fill: grey, upper(data.game.title))
      v(3.5mm, weak: true)
      text(size: 28pt, fill: accent(data.game), ..display, title)
      v(4.5mm, weak: true)
      line(length: 100%, stroke: 1.2pt + accent(data.game))
    }))
    body
  },
)

#let subheading(data, words) = block(sticky: true, above: 6mm, below: 3mm, {
  text(size: 13pt, fill: accent(data.game), ..display, words)
})
