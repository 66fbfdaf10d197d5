// The list of parts, and how to make them.
#import "pages.typ": *

#let pages-with(key) = context {
  let pages = query(<holds>).filter(it => key in it.value).map(it => it.location().page())
  if pages != () { (pages.first(), pages.last()).dedup().map(str).join("–") }
}

#let steps(data) = {
  let (sections, backs) = (data.sections, data.backs)
  let strips = sections.at("tokens", default: ()).map(sheet => sheet.strips).flatten()
  let sides = if backs == "duplex" { "on both sides, flipped on the long edge" } else { "on one side" }
  (
    "Print at actual size (100%), " + sides + ". The bar below should be 50 mm long.",
    if "cards" in sections {
      (
        "none": "Cut the cards out along the marks. Plain paper shuffles well in a card sleeve, in front of a spare playing card.",
        duplex: "Hold a sheet up to the light to check that backs lie behind fronts. Cut along the marks on the front.",
        fold: "Fold each page of cards on the dashes, pictures outward, and glue it. Then cut along the marks.",
      ).at(backs)
    },
    if backs == "none" and sections.parts.filter(row => row.key.starts-with("deck")).len() > 1 {
      "These cards have no backs, so give each deck its own colour of sleeve."
    },
    if sections.at("boards", default: ()).any(whole => whole.pages.len() > 1) {
      "Where a board goes on to the left or above, cut through the crosses on that edge. Lay the page over its neighbour so that the crosses meet, and glue it."
    },
    if strips != () { "Glue the small parts to thick card before you cut them out." },
    if strips.any(strip => strip.kind == "spinner") {
      "To spin, stand a pencil through a paper clip on the spinner's dot, and flick the clip."
    },
  ).filter(step => step != none)
}

#let parts-list(rows, data, own) = text-pages(data, "Parts", {
  let (made, bought) = (rows.filter(row => row.picture != none), rows.filter(row => row.picture == none))
  if data.game.setup != "" { text(fill: grey, "Set up for " + data.game.setup + ".") }
  // Many small parts share the lines of the list.
  let (large, small) = (made.filter(row => row.detail != ""), made.filter(row => row.detail == ""))
  let listed(rows, side) = table(
    columns: (17mm, 13mm, 1fr, auto),
    align: (center + horizon, right + horizon, left + horizon, right + horizon),
    stroke: (bottom: rule, rest: none),
    inset: (x: 1.5mm, y: if side > 10mm { 2.5mm } else { 1.2mm }),
    ..rows.map(row => (
      within(side, side, natural(row.picture, own)),
      text(size: 14pt, ..display, str(row.count)),
      {
        text(weight: 600, row.name)
        if row.detail != "" { block(above: 2.2mm, text(size: 8.5pt, fill: grey, row.detail)) }
      },
      text(size: 9pt, fill: grey, pages-with(row.key)),
    )).flatten(),
  )
  if made != () {
    h(1fr)
    text(size: 9pt, fill: grey, "pages")
    set block(spacing: 0pt)
    listed(large, 14mm)
    if small.len() > 4 {
      let side = if small.len() > 20 { 6.5mm } else { 8mm }
      let halves = small.chunks(calc.ceil(small.len() / 2)).map(half => listed(half, side))
      grid(columns: (1fr, 1fr), column-gutter: 6mm, ..halves)
    } else { listed(small, 11mm) }
  }
  subheading(data, "You will also need")
  list(..bought.map(row => str(row.count) + " × " + row.name), "A pencil")
  subheading(data, "Making it")
  enum(spacing: 2.6mm, ..steps(data))
  block(above: 4mm, stack(dir: ltr, ..range(5).map(n => {
    rect(width: 10mm, height: 2mm, stroke: 0.4pt + dark, fill: if calc.even(n) { dark })
  })))
  v(1fr)
  text(size: 7.5pt, fill: grey, "Made with Kibitz. " + data.game.credits)
})
