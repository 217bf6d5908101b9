// Hjernevrider cards as Deckwright's `press` preset sets them: the same page, fonts, band, footer
// and panels, and the same steps of type size. Pictures and a match card's columns are left out.
#let deck = json("cards.json")
#let (width, height, bleed) = (deck.width * 1mm, deck.height * 1mm, deck.bleed * 1mm)
#let (side, end) = (bleed + 4.8mm, bleed + 4.2mm)
#let (band, last-step) = (end + 9.8mm, 14)
#let (measure-width, room) = (width + 2 * bleed - 2 * side, height + 2 * bleed - band - end - 6.2mm)

#set page(width: width + 2 * bleed, height: height + 2 * bleed, margin: 0pt)
#set text(font: ("Lato", "DejaVu Sans"), lang: deck.language, ligatures: false)
#set text(fill: cmyk(0%, 0%, 0%, 100%), top-edge: 0.96em, bottom-edge: -0.26em)
#set par(leading: 0pt, spacing: 0pt)
#set block(spacing: 0pt)

#let paper = cmyk(0%, 0%, 0%, 0%)
#let tinted(inks, strength) = cmyk(..inks.map(ink => ink * strength * 100%))
#let at-step(step, generous, least) = (generous + (least - generous) * step / last-step) * 1pt

// Most faces fit at once. For the others, the excess says which step to try next.
#let fitted(arrange) = context {
  let step = 0
  let parts = arrange(0)
  while step < last-step {
    let needed = measure(stack(..parts), width: measure-width).height + at-step(step, 12, 3)
    if needed <= room { break }
    step = calc.min(last-step, step + calc.ceil((needed - room) / needed / 0.055))
    parts = arrange(step)
  }
  block(width: measure-width, height: room, stack(1fr, ..parts.intersperse(1fr), 0.5fr))
}

#let badge(index, size, inks) = block(
  width: size, height: size, radius: size / 4, fill: tinted(inks, 1),
  align(center + horizon, text(size * 0.6, paper, weight: 900, "ABCDE".at(index))),
)

#let words(step, size, weight, body) = text(
  at-step(step, size, 7), weight: weight, hyphenate: step >= 5, body,
)

#let strip(step, inks, ground, index, body) = block(
  width: 100%, inset: at-step(step, 2.75, 0.75), radius: 6.5pt, fill: ground,
  grid(
    columns: (auto, 1fr), gutter: at-step(step, 5.5, 2.5), align: horizon,
    badge(index, at-step(step, 15, 10), inks), words(step, 10.5, 400, body),
  ),
)

#let extra(step, inks, ground, body) = if body == "" { () } else {
  (strip(step, inks, ground, 0, body),)
}

#let front(card, inks, step) = {
  let pale = tinted(inks, 0.11)
  let strips = card.options.enumerate().map(((at, body)) => strip(step, inks, pale, at, body))
  (words(step, 13, 700, card.prompt), stack(spacing: at-step(step, 3, 1.25), ..strips))
  extra(step, inks, pale, card.extra_question)
}

#let back(card, inks, step) = {
  let (size, weight) = if card.answer.len() <= 24 { (20, 900) } else { (15, 700) }
  let mark = if card.correct == none { () } else {
    (badge(card.correct, at-step(step, 24, 11), inks),)
  }
  let panel = block(
    width: 100%, inset: (x: at-step(step, 7, 2.5), y: at-step(step, 11, 2.5)),
    radius: 8pt, fill: paper,
    stack(spacing: at-step(step, 6, 2), ..mark, words(step, size, weight, card.answer)),
  )
  (align(center, stack(spacing: 6pt, words(step, 8.5, 900, deck.answer_label), panel)),)
  extra(step, inks, paper, card.extra_answer)
}

// Made once for each category, so that Typst can reuse its layout.
#let head(category, ground) = block(width: 100%, height: 100%, fill: ground, {
  let inks = category.inks
  place(rect(width: 100%, height: band, fill: tinted(inks, 1)))
  place(right, polygon.regular(size: band, vertices: 6, fill: tinted(inks, 0.85)))
  place(dx: side, dy: end + 1mm, polygon.regular(size: 5.6mm, vertices: 6, fill: paper))
  place(dx: side + 7.6mm, dy: end + 1.2mm, text(12pt, paper, weight: 900, category.name))
})
#let heads = deck.categories.map(it => (head(it, none), head(it, tinted(it.inks, 0.11))))

#let face(card, head, arrange, note) = {
  pagebreak(weak: true)
  place(head)
  place(dx: side, dy: band + 2mm, fitted(arrange))
  if note != none { place(bottom, dx: side, dy: -end, text(7pt, note)) }
  place(bottom + right, dx: -side, dy: -end, text(7pt, weight: 700, card.code))
}

#for card in deck.cards {
  let inks = deck.categories.at(card.category).inks
  let (front-head, back-head) = heads.at(card.category)
  face(card, front-head, front.with(card, inks), deck.language)
  face(card, back-head, back.with(card, inks), none)
}
