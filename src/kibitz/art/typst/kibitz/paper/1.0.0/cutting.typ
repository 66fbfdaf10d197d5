// The pages that are cut up: cards, boards, tokens, tracks and spinners.
#import "pages.typ": *

#let mark = 0.4pt + black
#let segment(start, end, stroke: mark) = at(0pt, 0pt, line(start: start, end: end, stroke: stroke))

// Ticks in the margins, in line with every cut.
#let ticks(xs, ys, (left, top, right, bottom), length: 4mm) = {
  for (edge, way) in ((top, -1), (bottom, 1)) {
    for x in xs { segment((x, edge + way * 0.5mm), (x, edge + way * length)) }
  }
  for (edge, way) in ((left, -1), (right, 1)) {
    for y in ys { segment((edge + way * 0.5mm, y), (edge + way * length, y)) }
  }
}

#let cutting-guides(sheet, bleed, cell, data) = {
  let paper = data.paper.map(mm)
  let (xs, ys) = (sheet.xs.map(mm), sheet.ys.map(mm))
  let edges = (xs.first() - bleed, ys.first() - bleed, xs.last() + bleed, ys.last() + bleed)
  ticks(xs, ys, edges)
  for (_, x, y, _) in sheet.cards {
    let (x, y) = (mm(x), mm(y))
    if bleed == 0pt {
      at(x, y, rect(width: cell.at(0), height: cell.at(1), stroke: hairline))
    } else {
      // These stay in the bleed, and still guide the knife once the margins are gone.
      let (right, bottom) = (x + cell.at(0) - bleed, y + cell.at(1) - bleed)
      let (x, y) = (x + bleed, y + bleed)
      if bleed > 1mm { ticks((x, right), (y, bottom), (x, y, right, bottom), length: bleed) }
    }
  }
  if sheet.fold {
    let dashes = (paint: black, thickness: 0.4pt, dash: "dashed")
    segment((paper.at(0) / 2, 0pt), (paper.at(0) / 2, paper.at(1)), stroke: dashes)
  }
  let words = caption(data, sheet.caption + if sheet.fold { " · fold on the dashes" })
  let (left, top, _, bottom) = edges
  if paper.at(1) - bottom >= left {
    at(left, bottom + 5mm, words)
  } else {
    at(left - 7mm, top, rotate(-90deg, reflow: true, words))
  }
}

#let card-pages(cards, data, own) = {
  let (width, height) = cards.size.map(mm)
  let (bleed, cell) = (mm(cards.bleed), cards.cell.map(mm))
  let sides = cards.pictures.map(side => if side != none { printed(side, width, height, bleed, own) })
  for (number, sheet) in cards.pages.enumerate() {
    if not sheet.reverse { fresh-sheet(data) }
    page(margin: 0pt, {
      if number == 0 {
        bookmark("Cards")
        let (name, content) = cards.attachment
        pdf.attach(name, bytes(content), description: "For kibitz print --since")
      }
      holding(sheet.holds)
      for (side, x, y, turn) in sheet.cards {
        at(mm(x), mm(y), rotate(turn * 1deg, reflow: true, sides.at(side)))
      }
      if not sheet.reverse { cutting-guides(sheet, bleed, cell, data) }
    })
  }
}

#let target(x, y) = {
  centred(x, y, circle(radius: 2.2mm, fill: white, stroke: mark))
  segment((x - 3.5mm, y), (x + 3.5mm, y))
  segment((x, y - 3.5mm), (x, y + 3.5mm))
}

#let board-part(whole, part) = {
  let unit = mm(whole.unit)
  let (x, y, width, height) = (part.x, part.y, part.width, part.height).map(mm)
  let shows(tile) = {
    let (left, top) = (tile.x * unit - x, tile.y * unit - y)
    left < width and left + tile.width * unit > 0pt and top < height and top + tile.height * unit > 0pt
  }
  let map = whole.map
  map += (under: map.under.filter(shows), over: map.over.filter(shows))
  block(width: width, height: height, {
    at(0pt, 0pt, block(width: width, height: height, clip: true, at(-x, -y, board(map, unit))))
    let (xs, ys) = (part.xs.map(mm), part.ys.map(mm))
    ticks(xs, ys, (0pt, 0pt, width, height))
    for x in xs { for y in (height * 0.15, height * 0.85) { target(x, y) } }
    for y in ys { for x in (width * 0.15, width * 0.85) { target(x, y) } }
  })
}

#let board-pages(boards, data, own) = for (number, whole) in boards.enumerate() {
  let (width, height) = data.paper.map(mm)
  if whole.turned { (width, height) = (height, width) }
  for (n, part) in whole.pages.enumerate() {
    let words = whole.name
    if whole.pages.len() > 1 {
      let place = (part.row + 1, whole.rows, part.column + 1, whole.columns).map(str)
      words += ", row " + place.slice(0, 2).join(" of ") + ", column " + place.slice(2).join(" of ")
    }
    let sheet = block(width: width, height: height, {
      let x = if whole.columns == 1 { (width - mm(part.width)) / 2 } else { 10mm }
      let y = if whole.rows == 1 { (height - 8mm - mm(part.height)) / 2 } else { 10mm }
      at(x, y, board-part(whole, part))
      at(10mm, height - 12mm, caption(data, words))
    })
    fresh-sheet(data)
    page(margin: 0pt, {
      if n == 0 { bookmark(capital(whole.name)) }
      holding(("board " + str(number),))
      at(0pt, 0pt, rotate(if whole.turned { -90deg } else { 0deg }, reflow: true, sheet))
    })
  }
}

#let square-of(size, body) = box(width: size, height: size, stroke: hairline, {
  centred(size / 2, size / 2, body)
})

#let strip-of(strip, data) = {
  let size = mm(strip.size)
  let title(words, width) = fit(capital(words), width, 6mm, 11pt, to: left + horizon, ..display)
  if strip.kind == "token" {
    stack(dir: ltr, ..strip.pictures.map(piece => square-of(size, token(piece, size * 0.94))))
  } else if strip.kind == "tile" {
    stack(dir: ltr, ..strip.pictures.map(tile => loose-tile(tile, size)))
  } else if strip.kind == "spinner" {
    stack(dir: ltr, spacing: 6mm, ..strip.pictures.map(dial => stack(
      spacing: 1mm,
      title(dial.name, size),
      spinner(dial, size),
    )))
  } else {
    let ink = accent(data.game)
    let spaces = range(strip.most + 1).map(number => {
      let style = (radius: 2mm, stroke: 0.8pt + ink, fill: if not low-ink { ink.lighten(92%) })
      box(width: size, height: size, ..style, align(center + horizon, {
        text(size: 16pt, fill: ink, ..display, str(number))
      }))
    })
    let marker = square-of(size * 0.85, token(strip.marker, size * 0.8))
    spaces.push(box(width: size, height: size, align(right + horizon, marker)))
    let rows = spaces.chunks(strip.across).map(row => stack(dir: ltr, ..row))
    stack(title(strip.name, size * strip.across), 1mm, ..rows)
  }
}

#let cutout-pages(pages, data, own) = for (number, sheet) in pages.enumerate() {
  fresh-sheet(data)
  page(margin: 0pt, {
    if number == 0 { bookmark("Tokens") }
    holding(sheet.holds)
    for strip in sheet.strips { at(mm(strip.x), mm(strip.y), strip-of(strip, data)) }
    at(12mm, mm(data.paper.at(1)) - 14mm, caption(data, "parts to cut out"))
  })
}
