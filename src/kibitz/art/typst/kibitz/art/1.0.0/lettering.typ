// Fonts, text that fits its box, and icons.

#let dark = rgb("#1b1d24")
#let medium = sys.inputs.at("medium", default: "screen")
#let low-ink = medium == "low-ink"
#let paper = if medium == "screen" { rgb("#fffdf8") } else { rgb("#ffffff") }
#let emoji-font = if low-ink { "Noto Emoji" } else { "Noto Color Emoji" }
#let legible = 6pt
// Marks text that is too small to read, or runs off its card.
#let cramped = [#metadata(none)<cramped>]
#let breaks = regex("[ \n\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
#let pictographs = regex("[\p{Extended_Pictographic}\p{Regional_Indicator}\u{20e3}]")
#let text-signs = regex("[♔-♧★©®™]")
#let right-to-left = regex("^\P{L}*[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]")
#let private-use = regex("\p{Co}+")
#let own-fonts = json(bytes(sys.inputs.at("fonts", default: "[]")))

// The text fonts claim suits and chess pieces first, or they would turn into emoji.
#let fonts-with(..chosen) = (
  (name: "New Computer Modern Math", covers: regex("[♠-♧]")),
  (name: "DejaVu Sans Mono", covers: regex("[♔-♟▲●■◆★]")),
  ..chosen.pos().filter(name => name != none).map(name => (name: name, covers: regex("[^\p{Extended_Pictographic}]"))),
  "Roboto",
  emoji-font,
  "Noto Sans",
  ..own-fonts,
  "Noto Sans Arabic",
  "Noto Sans Hebrew",
  "Noto Sans Symbols",
  "DejaVu Sans Mono",
)

#let lettering(body) = {
  set text(font: fonts-with(), fill: dark, size: 11pt)
  set par(leading: 0.4em)
  // Such a sign means something only in the game's own font. Others draw what they please.
  show private-use: set text(font: (..own-fonts, "Noto Emoji"), fallback: false)
  body
}

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let centred(x, y, body) = at(x, y, place(center + horizon, body))

// A paragraph runs the way of its first letter. An icon's name does not count.
#let direction(words) = if words.replace(regex("\{.*?\}"), "").contains(right-to-left) { rtl } else { ltr }

// With a gap at each break that was typed, so that it cannot be taken for a line's end.
#let paragraphs(words) = {
  let lines = words.split("\n").filter(line => line.trim() != "")
  if lines.len() <= 1 and direction(words) == ltr { return words }
  for line in lines {
    block(width: 100%, spacing: 0.85em, { set text(dir: direction(line)); line })
  }
}

// `body(size)` at the largest size, up to `size`, at which it fits with none of `unbroken` broken.
#let fitted(body, unbroken, width, height, size, to, vital, ..style) = context {
  let widths = unbroken.map(word => measure(text(size: size, ..style, word)).width)
  let size = size * calc.min(1, 0.99 * width / calc.max(1pt, ..widths))
  for _ in range(40) {
    // The extra quarter is for descenders.
    let needed = measure(body(size), width: width).height + size / 4
    if needed <= height { break }
    let smaller = size * calc.clamp(1.15 * calc.sqrt(calc.max(0, height / needed)), 0.4, 0.92)
    size = if size > legible { calc.max(legible, smaller) } else { smaller }
  }
  block(width: width, height: height, {
    if vital and size < legible { cramped }
    align(to, body(size))
  })
}

// A string at the largest size, up to `size`, at which it fits the box with no word broken.
#let fit(words, width, height, size, to: center + horizon, vital: true, ..style) = {
  let body(size) = text(size: size, ..style, paragraphs(words))
  fitted(body, words.split(breaks), width, height, size, to, vital and words.trim() != "", ..style)
}

#let is-emoji(sign) = sign.contains(pictographs) and not sign.contains(text-signs)

// Every font's ⊘ is a hairline.
#let no-entry(size, paint) = {
  let stroke = 0.16 * size + paint
  place(center + horizon, circle(radius: 0.42 * size, stroke: stroke))
  place(center + horizon, rotate(-45deg, line(length: 0.84 * size, stroke: stroke)))
}

// An emoji, a symbol or a few letters, centred on its ink in a square.
#let icon(sign, size, fill: dark, stroke: none, width: auto) = context {
  let width = if width == auto { size } else { width }
  let set-at(em) = if is-emoji(sign) {
    // These edges are the emoji font's own.
    let first = if sign.contains("\u{20e3}") { (font: emoji-font) }
    text(size: em, top-edge: 0.93em, bottom-edge: -0.24em, fill: fill, ..first, sign)
  } else {
    let edges = (top-edge: "bounds", bottom-edge: "bounds")
    text(size: em, weight: 800, stretch: 87.5%, fill: fill, stroke: stroke, ..edges, sign)
  }
  if sign == "⊘" { return box(width: width, height: size, no-entry(size, fill)) }
  let ink = measure(set-at(size))
  // The cap keeps a dot or a dash from swelling to fill the square.
  let zoom = calc.min(1.7, width / calc.max(ink.width, 0.01pt), size / calc.max(ink.height, 0.01pt))
  let drawn = box(width: ink.width * zoom + 1pt, align(center, set-at(size * zoom)))
  box(width: width, height: size, {
    if zoom * size < legible and sign.clusters().len() > 1 { cramped }
    place(center + horizon, drawn)
  })
}
