// The press's documents. Each takes data from press/, with lengths in millimetres, and `own`,
// which holds what the game's card.typ defines.
#import "@kibitz/art:1.0.0": lettering, printed
#import "pages.typ": *
#import "covers.typ": cover, sell-sheet
#import "cutting.typ": board-pages, card-pages, cutout-pages
#import "forms.typ": feedback-form, score-sheet
#import "parts.typ": parts-list
#import "prose.typ": rulebook

#let prototype(data, own) = {
  show: document-of.with(data)
  let makers = (
    cover: cover,
    parts: parts-list,
    rulebook: rulebook,
    cards: card-pages,
    boards: board-pages,
    tokens: cutout-pages,
    score: score-sheet,
    feedback: feedback-form,
  )
  for (name, section) in data.sections { makers.at(name)(section, data, own) }
}

// A page a card.
#let loose-cards(data, own) = {
  set page(width: auto, height: auto, margin: 0pt, fill: white)
  show: lettering
  show: with-icons
  let (width, height) = data.size.map(mm)
  let cards = data.pictures.map(card => printed(card, width, height, mm(data.bleed), own))
  cards.join(pagebreak())
}

// A token, a spinner or a board, an inch along its longer side, to be drawn at many pixels.
#let loose-picture(data, own) = {
  set page(width: auto, height: auto, margin: 0pt, fill: none)
  show: lettering
  show: with-icons
  within(1in, 1in, natural(data, own), speck: 0pt)
}
