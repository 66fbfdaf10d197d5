// Either side of a card, by the game's own template if it has one.
#import "lettering.typ": *
#import "cards.typ": back, front, unit
#import "tokens.typ": token

// Print shops ask for text an eighth of an inch inside the cut.
#let safe-margin = 3.2mm

#let uncoloured = "#46536a"
#let icons = json(bytes(sys.inputs.at("icons", default: "{}")))

// Draws each {name} in the text as its icon.
#let with-icons(body) = {
  if icons.len() == 0 { return body }
  let names = icons.keys().map(name => name.replace(regex("[[:punct:]--<>]"), sign => "\\" + sign.text))
  show regex("(?i)\{(" + names.join("|") + ")\}"): it => context {
    let (data, size) = (icons.at(lower(it.text.slice(1, -1))), 1.05 * text.size)
    let drawn = if type(data) == str {
      image(bytes(data), width: size, height: size, fit: "contain")
    } else if is-emoji(data.icon) and data.colour == uncoloured {
      icon(data.icon, size) // Within a line, a grey disc would only make it smaller.
    } else { token(data, size) }
    box(baseline: 0.17 * size, drawn)
  }
  body
}

#let own-design(data, own) = own.at(if data.kind == "face" { "card" } else { "back" }, default: none)

#let side(data, width, height, own) = {
  let draw = own-design(data, own)
  if data.at("image", default: none) != none { data.image = bytes(data.image) }
  if draw != none { return draw(data + (safe: safe-margin), width, height) }
  if data.kind == "face" { front(data, width, height) } else if data.image == none {
    back(data, width, height)
  } else { box(image(data.image, width: width, height: height, fit: "cover")) }
}

// A side for cutting out, with `bleed` to spare on every edge.
#let printed(data, width, height, bleed, own) = {
  let (outer-width, outer-height) = (width + 2 * bleed, height + 2 * bleed)
  show <cramped>: _ => if data.at("proof", default: none) != none [#metadata(data.proof)<cramped-card>]
  let body = if own-design(data, own) != none {
    let drawn = side(data, width, height, own)
    let card = block(width: width, height: height, clip: true, drawn)
    // A template knows nothing of bleed, so a larger copy of it lies behind.
    let (x, y) = (outer-width / width * 100%, outer-height / height * 100%)
    if bleed > 0pt {
      at(0pt, 0pt, scale(x: x, y: y, origin: top + left, card))
      // Paper hides the copy, but stops short of the cut, where it would show as a line.
      let cover = rect(width: width - 0.4mm, height: height - 0.4mm, fill: paper)
      at(bleed + 0.2mm, bleed + 0.2mm, cover)
    }
    at(bleed, bleed, card)
    context if measure(drawn, width: width).height > height + 0.5pt { cramped }
  } else if data.kind == "back" and data.image != none {
    side(data, outer-width, outer-height, own)
  } else if data.kind == "back" {
    at(bleed, bleed, back(data, width, height, rim: bleed == 0pt))
  } else {
    let inset = calc.max(0pt, safe-margin - 1.4 * unit(width, height))
    at(bleed + inset, bleed + inset, side(data, width - 2 * inset, height - 2 * inset, own))
  }
  let ground = if data.kind == "back" and bleed > 0pt and own-design(data, own) == none { rgb(data.colour) } else { paper }
  box(width: outer-width, height: outer-height, fill: ground, body)
}
