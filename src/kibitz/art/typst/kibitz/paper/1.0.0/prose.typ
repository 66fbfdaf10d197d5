// The rulebook. It arrives as a tree of data (see prose.py), so its words stay words.
#import "pages.typ": *

#let hang = 34mm // Headings stand in the margin.

#let letters(node) = node.at("text", default: "") + node.parts.map(letters).join(default: "")

// A column of prose gets its share of the width, and a short one only what it needs.
#let widths(rows) = range(rows.first().len()).map(column => {
  let longest = calc.max(..rows.map(row => letters(row.at(column)).clusters().len()))
  if longest > 28 { calc.sqrt(longest) * 1fr } else { auto }
})

#let written(node, data, top: false) = {
  let inner(node) = node.parts.map(part => written(part, data)).join(default: [])
  let kind = node.type
  if kind == "text" { node.text } else if kind == "softbreak" { " " } else if kind == "hardbreak" {
    linebreak()
  } else if kind == "paragraph" {
    block(width: 100%, { set text(dir: direction(letters(node))); inner(node) })
  } else if kind == "heading" {
    let title = text(size: 13pt, fill: accent(data.game), ..display, inner(node))
    if top and node.major and letters(node).clusters().len() <= 24 {
      block(sticky: true, above: 5.5mm, below: 0pt, pad(left: -hang, {
        line(length: 100%, stroke: rule)
        place(dy: 3.6mm, box(width: hang - 4mm, par(leading: 0.4em, title)))
        v(4.3mm)
      }))
    } else {
      let small = text(size: 11pt, weight: 700, inner(node))
      block(sticky: true, above: 5mm, below: 3mm, if node.major { title } else { small })
    }
  } else if kind == "strong" {
    text(weight: 700, inner(node))
  } else if kind == "em" {
    emph(inner(node))
  } else if kind == "s" {
    strike(inner(node))
  } else if kind == "code_inline" {
    text(weight: 500, fill: accent(data.game), node.text)
  } else if kind in ("fence", "code_block") {
    block(fill: luma(245), inset: 3mm, width: 100%, raw(block: true, node.text.trim(at: end)))
  } else if kind == "bullet_list" {
    list(spacing: 0.85em, ..node.parts.map(inner))
  } else if kind == "ordered_list" {
    enum(spacing: 0.85em, start: node.start, ..node.parts.map(inner))
  } else if kind == "blockquote" {
    block(stroke: (left: 2pt + accent(data.game)), inset: (left: 4mm, y: 1mm), inner(node))
  } else if kind == "hr" {
    line(length: 100%, stroke: rule)
  } else if kind == "image" {
    if node.image != none { box(within(130mm, 80mm, image(bytes(node.image)))) }
  } else if kind == "link" {
    let words = inner(node)
    if node.address == "" { words } else { link(node.address, underline(words)) }
  } else if kind == "table" {
    let rows = node.parts.map(group => group.parts.map(row => row.parts)).join()
    let aligned = (center: center, right: right)
    set text(size: 9pt)
    block(breakable: rows.len() > 8, above: 3.5mm, below: 4mm, table(
      columns: widths(rows),
      align: rows.first().map(cell => aligned.at(cell.align, default: left)),
      stroke: (_, y) => (bottom: if y == 0 { 0.8pt + accent(data.game) } else { rule }),
      inset: (left: 0pt, right: 5mm, y: 1.7mm),
      table.header(..rows.first().map(cell => {
        text(size: 7.5pt, weight: 700, tracking: 0.05em, fill: grey, upper(inner(cell)))
      })),
      ..rows.slice(1).flatten().map(cell => table.cell(breakable: false, inner(cell))),
    ))
  } else { inner(node) }
}

#let rulebook(blocks, data, own) = text-pages(data, "Rules", left: 18mm + hang, {
  for node in blocks { written(node, data, top: true) }
})
