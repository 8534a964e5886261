// Everything shown comes from the report as a string, which typst never reads as markup.
#let report = json(bytes(sys.inputs.report))

#let ink = rgb("#1b1f24")
#let muted = rgb("#5b6470")
#let faint = rgb("#d9dde2")
#let accent = rgb("#0072b2")
#let serif = "DejaVu Serif"
#let text-width = report.text_width * 1pt
#let text-height = 297mm - 38mm

#set document(title: report.title)
#set text(font: "DejaVu Sans", size: 9.2pt, fill: ink, lang: "en", ligatures: false, hyphenate: false)
#set par(leading: 0.72em, spacing: 1.15em)
#set list(indent: 2pt, spacing: 0.9em)
#set enum(indent: 2pt, spacing: 0.9em)
#set page(
  paper: "a4",
  margin: (x: (210mm - text-width) / 2, top: 17mm, bottom: 21mm),
  footer: context {
    set text(size: 7.5pt, fill: muted)
    let letters = report.title.clusters()
    let title = if letters.len() > 80 { letters.slice(0, 79).join() + "…" } else { report.title }
    let number = [Page #counter(page).display() of #counter(page).final().first()]
    grid(columns: (1fr, auto), column-gutter: 2em, title, number)
  },
)

// A word too long for a line would run off the page. Boxes let it break anywhere, and add nothing to copied text.
#let breakable(words, longest: 60) = {
  show regex("\S{" + str(longest) + ",}"): word => word.text.clusters().map(box).join()
  words
}

#show title: set text(font: serif, size: 23pt, weight: "bold")
#show title: set par(leading: 0.45em)
#show heading.where(level: 1): it => block(
  width: 100%, above: 26pt, below: 12pt, sticky: true, stroke: (top: 1.2pt + ink), inset: (top: 9pt),
  text(font: serif, size: 14pt, breakable(it.body, longest: 36)),
)
#show heading.where(level: 2): it => block(
  above: 16pt, below: 7pt, sticky: true, text(size: 10pt, breakable(it.body, longest: 50)),
)

#let subheading(words) = if words != "" { heading(level: 2, words) }
#let note(words) = if words != "" { block(above: 7pt, text(size: 8pt, fill: muted, breakable(words))) }

#let show-chart(chart) = context {
  let head = { subheading(chart.title); note(chart.caption) }
  // Leave room for a section's heading, which must share the page.
  let room = text-height - measure(head, width: text-width).height - 70pt
  let width = calc.min(text-width, room * chart.width / chart.height)
  block(breakable: false, above: 18pt, below: 18pt, {
    head
    block(above: 10pt, image(bytes(chart.svg), format: "svg", width: width, alt: chart.alt))
  })
}

#let show-columns(columns) = {
  set text(size: report.table_text * 1pt)
  set par(leading: 0.5em)
  let row(index) = columns.map(column => column.cells.at(index).join("\n"))
  let gap = report.column_gap * 1pt
  let spare = text-width - columns.map(column => column.width * 1pt + gap).sum() + gap
  table(
    columns: columns.enumerate().map(((x, column)) => (
      column.width * 1pt + spare / columns.len() + if x > 0 { gap } else { 0pt }
    )),
    align: (x, y) => (if columns.at(x).figures { right } else { left }) + (if y == 0 { bottom } else { top }),
    inset: (x, y) => (left: if x > 0 { gap - 1pt } else { 0pt }, right: 0pt, y: 4.6pt),
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt + ink } else { 0.4pt + faint }),
    table.header(..row(0).map(cell => text(fill: muted, cell))),
    ..range(1, columns.first().cells.len()).map(row).flatten().map(cell => table.cell(breakable: false, cell)),
  )
}

#let show-table(data) = for (index, columns) in data.parts.enumerate() {
  let body = {
    if data.title != "" { subheading(if index == 0 { data.title } else { data.title + " (continued)" }) }
    let has-note = index == data.parts.len() - 1 and data.note != ""
    block(above: 4pt, sticky: has-note, show-columns(columns))
    if has-note { note(data.note) }
  }
  context block(
    above: 18pt, below: 18pt, breakable: measure(body, width: text-width).height > text-height / 4, body,
  )
}

#let show-code(code) = block(width: 100%, fill: rgb("#f3f5f7"), inset: 9pt, {
  set text(font: "DejaVu Sans Mono", size: 8pt)
  // A line that ended at a hyphen inside a flag would not survive being copied.
  show regex("\S+"): word => if word.text.len() < 90 { box(word) } else { word.text.clusters().map(box).join() }
  code.text.trim("\n", at: end).replace("\t", "    ")
})

#let show-card(card, width) = {
  let fill = if card.rank == "" { rgb("#c9d6e2") } else if card.marked { rgb("#ffe9a8") } else { white }
  let edge = if card.marked { 1.5pt + accent } else if card.rank == "" { 0.5pt + muted } else { 0.6pt + ink }
  box(width: width, height: 1.36 * width, radius: 0.13 * width, fill: fill, stroke: edge, place(center + horizon, {
    set text(fill: if card.colour == "red" { rgb("#c0271d") } else { ink })
    if card.rank == "" { if card.count > 1 { text(size: 0.4 * width, "×" + str(card.count)) } } else {
      let size = if card.rank.len() > 2 { 0.28 * width } else { 0.56 * width }
      let suits = if card.colour != "" { text(size: 0.36 * width, if card.colour == "red" { "♥♦" } else { "♠♣" }) }
      stack(spacing: 0.1 * width, text(font: serif, weight: "bold", size: size, card.rank), suits)
    }
  }))
}

#let show-card-row(row, width) = layout(room => {
  set par(leading: 3pt, spacing: 3pt)
  let groups = row.groups.map(group => box({
    par(group.cards.map(card => show-card(card, width)).join(h(0.1 * width, weak: true)))
    if group.label != "" { par(text(size: 0.72em, fill: muted, group.label)) }
  })).join(h(0.45 * width, weak: true))
  let words = {
    set par(leading: 0.5em)
    if row.heading != "" [*#breakable(row.heading)* ]
    breakable(row.note)
    if row.aside != "" [ #text(size: 0.8em, fill: muted, breakable(row.aside))]
  }
  let spare = room.width - measure(groups).width
  let is-beside = spare > calc.min(0.4 * room.width, measure(words).width / 2 + 0.45 * width)
  if row.note == "" { groups } else if groups == none { words } else if not is-beside {
    stack(spacing: 5pt, groups, words)
  } else {
    grid(columns: (auto, 1fr), column-gutter: 0.45 * width, align: horizon, groups, words)
  }
})

#let show-cards(picture, width: 19pt, gap: 14pt) = block(breakable: false, width: 100%, above: gap, below: gap, {
  let labelled = picture.rows.any(row => row.label != "")
  let label(row) = pad(top: 0.45 * width, text(size: 0.85em, fill: muted, breakable(row.label, longest: 9)))
  let figures = picture.headings.map(_ => 5.6em)
  let gain(words, ..style) = align(right + horizon, text(fill: accent, ..style, words))
  let ruled = figures != ()
  if picture.title != "" {
    let headings = picture.headings.map(words => grid.cell(align: bottom, gain(words, size: 0.78em)))
    block(below: 5pt, grid(columns: (1fr, ..figures), subheading(picture.title), ..headings))
  }
  grid(
    columns: (..if labelled { (2.3 * width,) }, 1fr, ..figures),
    inset: (y: if ruled { 3pt } else { 0.15 * width }), stroke: if ruled { (top: 0.4pt + faint) },
    ..picture.rows.map(row => (
      ..if labelled { (label(row),) },
      show-card-row(row, width),
      ..row.figures.map(words => gain(words, weight: "bold")),
    )).flatten(),
  )
  if picture.caption != "" { block(above: 5pt, breakable(picture.caption)) }
})

#let show-side-by-side(part) = block(breakable: false, width: 100%, above: 14pt, below: 14pt, {
  set text(size: 0.9em)
  show heading.where(level: 2): it => text(size: 9pt, it.body)
  grid(columns: (1fr, 1fr), column-gutter: 18pt, ..part.pictures.map(each => show-cards(each, width: 16pt, gap: 0pt)))
})

#let show-blocks(section) = for (index, part) in section.blocks.enumerate() {
  if part.kind == "Chart" {
    show-chart(part)
  } else if part.kind == "DataTable" {
    show-table(part)
  } else if part.kind == "Bullets" {
    subheading(part.title)
    (if part.numbered { enum } else { list })(..part.items.map(breakable))
  } else if part.kind == "Cards" {
    if section.is_sheet { show-cards(part, width: if part.rows.len() > 1 { 15pt } else { 21pt }, gap: 9pt) } else {
      show-cards(part)
    }
  } else if part.kind == "SideBySide" {
    show-side-by-side(part)
  } else if part.kind == "Code" {
    show-code(part)
  } else if part.small {
    note(part.text)
  } else if index == 0 and section.blocks.any(other => other.kind == "Chart") {
    block(sticky: true, par(breakable(part.text))) // an introduction stays with its chart
  } else {
    par(breakable(part.text))
  }
}

// Too much for one page is set wider, and shrunk back to the page's width.
#let one-page(body) = {
  pagebreak(weak: true)
  context {
    let set-at(size) = block(width: text-width / size, { set par(leading: 0.55em); body })
    let sizes = range(100, 30, step: -3).map(size => size / 100)
    let size = sizes.find(size => size == sizes.last() or measure(set-at(size)).height * size < text-height)
    let whole = box(width: text-width / size, height: measure(set-at(size)).height, set-at(size))
    place(top + left, scale(size * 100%, origin: top + left, whole))
    v(1fr)
  }
  pagebreak(weak: true)
}

#let show-section(section) = if section.is_sheet { one-page(show-blocks(section)) } else {
  if section.own_page { pagebreak(weak: true) }
  if section.title != "" { heading(level: 1, section.title) }
  show-blocks(section)
  if section.own_page { pagebreak(weak: true) }
}

#let warnings = for warning in report.warnings {
  block(
    width: 100%, spacing: 8pt, inset: 9pt, fill: rgb("#fdf3e9"), stroke: (left: 2.5pt + rgb("#d55e00")),
    [*Warning.* #breakable(warning)],
  )
}

#let has-front = report.sections.len() > 0 and report.sections.first().is_sheet
#if has-front {
  one-page({
    title(breakable(report.title, longest: 24))
    block(above: 10pt, below: 11pt, text(size: 10.5pt, fill: muted, breakable(report.subtitle)))
    warnings
    show-blocks(report.sections.first())
  })
} else {
  block(below: 14pt, rect(width: 40pt, height: 4.5pt, fill: accent))
  title(breakable(report.title, longest: 24))
  block(above: 13pt, below: 18pt, text(size: 10.5pt, fill: muted, breakable(report.subtitle)))
  warnings
  v(6pt)
}
#for finding in report.findings {
  block(
    width: 100%, spacing: 10pt, stroke: (top: 0.4pt + faint), inset: (top: 10pt), breakable: false,
    text(font: serif, size: 10.5pt, breakable(finding.replace(" ±", "\u{a0}±"))),
  )
}

#for section in report.sections.slice(int(has-front)) { show-section(section) }
#set text(size: 8.6pt)
#for section in report.appendix { show-section(section) }
